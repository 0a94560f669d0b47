"""English sentences as trees, and what is read off them: phrases, speakers, quantities, dates and cuts."""
