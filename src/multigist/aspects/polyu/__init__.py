"""The two-stage aspect recogniser of Zhang, Ouyang and Li 2010, sections 2.1 and 2.2."""
