"""Words that allow a cut or forbid one. They are lower case and split at apostrophes, as in `english`."""

import re

from multigist.text import english, words


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def inflected(text: str) -> frozenset[str]:
    """The words with their regular endings. Misspelt forms come too, and never match."""
    return frozenset(
        form
        for word in text.split()
        for root in (word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word))
        for form in (word, word + "s", word + "ly", root + "es", root + "ed", root + "ing", root + "edly")
    )


def pattern(text: str) -> re.Pattern[str]:
    """A verbose pattern in which `~` is the gap between two words."""
    return re.compile(text.replace("~", r"\s+"), re.VERBOSE)


NEGATIONS = listed(english.LISTS[words.NEGATION]) | listed(
    """nowhere hardly barely scarcely rarely seldom few little non unable dont didnt doesnt isnt wasnt
    arent werent hasnt havent cant wont couldnt wouldnt"""
)
CONDITIONS = listed(
    """if unless until till provided providing assuming supposing depending depends pending barring except
    excepting excluding whether should once condition conditions conditional contingent subject otherwise
    only solely must"""
)
HEDGES = (
    listed(english.LISTS[words.HEDGE])
    | listed("""can perhaps maybe unlikely unclear uncertain unknown least thought preliminary or""")
    | inflected(
        """appear seem apparent suspect believe estimate expect presume suppose purport potential ostensible
        rumor rumour speculate suggest indicate provisional tentative arguable doubt"""
    )
)
REPORTING = listed("said told wrote spoke according per spokesman spokeswoman spokesperson") | inflected(
    """say tell report announce confirm add note write warn insist argue cite quote claim allege allegation
    accuse accusation blame contend assert maintain testify describe explain admit acknowledge source
    statement show reveal understand understood think reckon fear hear heard learn study survey poll data
    witness conclude recall view regard consider recognize recognise"""
)
# What takes back, limits or excuses the rest of the sentence.
QUALIFIERS = listed(
    """but though although however yet despite albeit whereas instead rather merely former formerly ex then
    later since subsequently eventually originally initially previously now longer still actually fact
    really untrue baseless unfounded unproven unproved unverified unsubstantiated groundless bogus innocent
    innocence mistaken mistook withdrew withdrawn thrown struck defence defense temporary temporarily
    briefly partly partial partially symbolic nonbinding fiction fictional satire satirical parody replica
    toy dummy inflation misleading stolen aside account theory nominal nominally technically just even"""
) | inflected(
    """deny denial dispute reject refute rebut contest contradict challenge question dismiss discredit
    debunk disprove retract recant withdraw overturn reverse quash vacate revoke rescind annul cancel
    suspend appeal acquit clear exonerate pardon drop correct revise incorrect inaccurate wrong false fake
    forge fabricate hoax lie joke prank pretend mistake error erroneous accidental fail refuse decline lack
    turn prove require need exempt exclude exception limit restrict apply adjust count mean drill simulate
    release cover refer includes permission"""
)
TOLLS = inflected("kill injure injury wound die death") | listed("dead missing hurt")
NEVER_CUT = NEGATIONS | CONDITIONS | HEDGES | REPORTING | QUALIFIERS | TOLLS

# With one of these in a sentence, somebody may be blamed, or another party may tell it otherwise.
CONTESTABLE = listed(
    """shot stole stolen guilty fraud corruption terror terrorist terrorists terrorism gunman gunmen arson
    illegal illegally negligence drunk beat fired responsible responsibility"""
) | inflected(
    """accuse accusation allege allegation claim blame charge convict arrest indict sue suspect murder rape
    assault abuse harass bribe attack shoot stab punch kill lie cheat steal sentence jail killer"""
)

PRONOUNS = listed(english.LISTS[words.PRONOUN]) | listed("it its itself")
POINTERS = PRONOUNS | listed("this these those there such both same other others another latter former then")
RELATIVES = listed("who whom whose which where")
PREPOSITIONS = listed(
    """in on at for from by with without of to into over under during among amid amidst across along around
    near between through throughout within like unlike despite according following about against upon"""
)
SUBORDINATORS = listed(
    "after before as when whenever while since because although though if unless until once whereas whether"
)
AUXILIARIES = listed(
    "is are was were has have had will would can could may might must should does do did isn wasn didn"
)
VERBS = AUXILIARIES | listed(
    """said says told took struck hit fell broke came went made found left won lost shot began became gave
    got held led met put ran rose sank saw sent spoke swept threw tore caught fled flew blew shook stole
    drove brought bought sold paid kept wrote grew drew knew stood spent built fought sought chose felt
    thought comes remains includes makes takes gets goes becomes continues appears seems follows begins
    wants"""
)
NOT_VERBS = listed("hundred united speed indeed need seed feed breed creed naked sacred wicked aged alleged")

# After a comma these tell what else happened. Others, such as "assuming" or "using", may limit the claim.
PARTICIPLES = listed(
    """prompting forcing leaving causing sending making marking becoming ending sparking triggering raising
    bringing drawing setting giving taking putting creating capping destroying damaging knocking cutting
    pushing helping joining beating breaking earning winning scoring finishing leading opening closing
    stranding trapping toppling shattering disrupting blocking flooding dumping shaking rattling spreading
    fueling fuelling stoking igniting highlighting underscoring paving extending continuing completing
    surpassing topping reaching hitting striking smashing crushing burning ripping tearing throwing
    attracting boosting lifting driving moving returning replacing succeeding defeating wiping shutting
    halting delaying spurring unleashing producing posting urging calling demanding promising vowing
    pledging thanking praising searching seeking hoping carrying wearing waving chanting landing rising
    falling climbing coming getting sharing"""
)

CALENDAR = listed(english.LISTS[words.CALENDAR].lower())
NUMBERS = frozenset(english.NUMBERS) | listed("dozens scores hundreds thousands millions billions half")
PERSONS = listed(english.LISTS[words.PERSON]) - {"who"}
EMBEDS = RELATIVES | SUBORDINATORS | {"that"}
