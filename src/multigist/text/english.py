"""English word lists. Words are split at apostrophes, so "didn't" is "didn" and "t"."""

from multigist.text import words

_PRONOUNS = "he she they him her them his hers their theirs himself herself themselves"
_SPEAKERS = "i we you me my our your mine ours yours myself ourselves yourself"
_NAMEABLE = """group company firm agency organization organisation committee commission panel board team
    newspaper paper magazine man woman men women boy girl couple pair duo program programme project app"""
_CONNECTIVES = """but and or nor so yet also however meanwhile moreover furthermore nevertheless
    nonetheless still instead then thus therefore hence besides otherwise likewise similarly
    additionally consequently plus indeed later earlier afterward afterwards elsewhere separately
    now again rather anyway finally regardless another other others both neither either it its that
    here which such this these those"""
_FUNCTION_WORDS = """a an the of in on at to for from by with without within into onto over under
    about above below after before during since until till while as than because if unless although
    though whether when where why how what who whom whose that which this these those there here it
    its itself is are was were be been being am has have had having do does did doing will would
    shall should can could may might must not no nor and or but so yet also too very just only even
    still then such some any all each every both either neither other others another more most much
    many few own same up down out off through between among against across along around near toward
    towards upon per via again once ever never now however s t d ll m re ve n don didn doesn isn
    wasn aren weren hasn haven hadn wouldn couldn shouldn cannot"""

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTHS = "january february march april may june july august september october november december".split()

NEGATIONS = "no not n't never none nobody nothing neither nor cannot"
HEDGES = """may might could possibly possible probably likely unlikely allegedly reportedly apparently
    supposedly purportedly perhaps feared if unless whether unclear"""
# The prepositions and conjunctions that say something of their own.
LINKS = frozenset(
    """before after because despite although until since above below under over against near
    outside inside""".split()
)
# Verbs and nouns, by what they make of the clause under them: it is said, only claimed, denied, or true.
SAYING = "say tell report add announce state confirm note write explain statement show find conclude reveal"
CLAIMING = """claim allege allegation accuse accusation suspect suspicion believe think suggest argue insist
    contend assert fear rumor rumour speculate appear seem charge hope doubt predict warn"""
DENYING = "deny fail failure refuse refusal decline dispute prevent unable avoid"
# What limits, excuses or takes back the rest of a sentence.
LIMITING = """but though although however despite without except only until once pending
    assume provide depend former later instead rather least should must would according false fake hoax
    wrong mistake error overturn acquit withdraw retract reject innocent turn accuse allege"""
ENTAILING = "begin start continue manage force cause prove help able come happen first use lead prompt"

NUMBERS = dict(
    zip(
        """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
            sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
            ninety dozen hundred thousand million billion trillion""".split(),
        [*range(1, 20), *range(20, 100, 10), 12, 100, 10**3, 10**6, 10**9, 10**12],
        strict=True,
    )
)

ORDINALS = {
    word: place
    for place, word in enumerate(
        """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
        fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split(),
        1,
    )
}


def _groups(listed: str) -> dict[str, str]:
    """Each word to the first of its group."""
    return {word: group.split()[0] for group in listed.split(",") for word in group.split()}


UNITS = _groups(
    """% percent pct, $ dollar dollars, £ pound pounds lb lbs, € euro euros, mile miles mph,
    km kilometre kilometres kilometer kilometers kph, foot feet ft, metre metres meter meters, inch inches,
    kg kilogram kilograms, minute minutes, hour hours, day days, week weeks, month months, year years,
    th st nd rd, o'clock a.m. p.m. am pm"""
)

# The words that tell of each kind of toll. Whether one counts victims where it stands is for a fitted model.
HARMS = _groups(
    """dead die dies died dying death deaths fatality fatalities fatal fatally kill kills killed
    killing killings
    murdered murdering massacred massacre slain slaughtered executed gunned perished perish drowned drowning
    succumbed lives life bodies corpses toll,
    injured injure injures injuring injury injuries wounded wounding wounds hurt hurting
    hospitalized hospitalised,
    missing unaccounted,
    evacuated evacuate evacuates evacuating evacuation flee fled,
    displaced displaces displacing homeless,
    ill sickened sickening sickens sick infected infecting"""
)

# Turns in a story. A fitted model decides what having one is worth.
TURNS = """recovered retrieved bodies ended called halted suspended abandoned accounted identified apologised
    apologized banned fined sued appointed elected sacked dismissed contained extinguished lifted survived
    responsibility confessed admitted pleaded appealed postponed delayed extended withdrew
    recalled repaired spread worsened escaped surrendered buried sentenced convicted acquitted jailed
    resigned signed passed approved rejected released freed dropped won settled"""

LISTS = {
    words.STOP: f"{_FUNCTION_WORDS} {_PRONOUNS} {_SPEAKERS}",
    words.LIGHT: """said say says saying told tell tells according reported reports reportedly added
        announced stated confirmed noted official officials authorities spokesman spokeswoman
        spokesperson people person persons least mr mrs ms including nearly almost approximately
        roughly already meanwhile total number local get got gets made make makes take took taken
        went go going came come left leaving following several""",
    words.ABBREVIATION: """mr mrs ms asst rs messrs dr prof rev fr sr jr st mt ft gen lt col maj capt cmdr
        sgt cpl pvt pfc spc adm brig gov govt sen sens rep reps pres supt det insp atty hon msgr inc
        corp co cos ltd bros dept univ assn ave blvd rd hwy jan feb apr aug sep sept oct nov dec tue
        tues thu thur thurs fri etc vs approx ph cf ala ariz calif colo conn fla ga kan ky md mich
        minn mont neb nev okla tenn va vt wis wyo Ill Miss Wash Mass Ore Pa La Ark Del Ind Mo Tex
        Ont Mar Jun Jul Mon Wed Sat""",
    words.BEFORE_NUMBER: "no nos vol fig art pp est",
    words.STARTER: f"""{_PRONOUNS} the a an it its this that these those there we our i you but and
        however meanwhile in on at for as after before when while if although by some many most no
        none several about more all both according so what officials authorities police residents
        witnesses investigators firefighters rescuers crews""",
    words.CONNECTIVE: _CONNECTIVES,
    words.PRONOUN: _PRONOUNS,
    words.SINGULAR: "he she him her his hers himself herself",
    words.SPEAKER: _SPEAKERS,
    words.POINTER: "this these those such",
    words.ARTICLE: "a an the",
    words.DEFINITE: "the",
    words.VAGUE: f"""{_NAMEABLE} report study statement letter document documents memo survey poll
        article video footage post email message lawsuit suit complaint affidavit filing source sources
        official spokesman spokeswoman latter plan proposal bill measure deal agreement meeting
        interview""",
    words.NAMEABLE: _NAMEABLE,
    words.SPECIFIER: "of who that which by from for to between with",
    words.LOCATIVE: "in at near on across outside",
    words.PERSON: """man woman boy girl child teenager teen father mother son daughter brother
        sister husband wife suspect gunman attacker driver pilot captain officer official spokesman
        spokeswoman president minister judge lawyer prosecutor doctor witness victim student teacher
        worker soldier leader chief mayor governor actor actress singer star player coach resident
        passenger person patient who""",
    words.NEGATION: f"{NEGATIONS} t without denied denies deny",
    words.HEDGE: f"{HEDGES} alleged suspected believed unconfirmed would",
    words.HARM: " ".join(HARMS),
    words.SPEECH: "said say says saying told tell tells according added announced",
    words.FUTURE: "will expected plans scheduled due yet currently still tomorrow next",
    words.OUTCOME: TURNS,
    words.CALENDAR: " ".join([*WEEKDAYS, *MONTHS, "jan feb apr aug sep sept oct nov dec"]).replace(
        "march april may", "March april May"
    ),
    words.PAST: """was were has have had said says is are will would could did took struck hit fell
        broke came went made found left told won lost shot began became gave got held led met put
        ran rose sank saw sent set spoke swept threw tore caught cut fled flew blew burst shook
        stole drove brought bought sold paid kept""",
}

# Words that reports swap for each other when they tell of one development.
EVENTS = (
    "kill die dead death fatality fatal toll perish slain lives",
    "injure injury hurt wound",
    "missing unaccounted",
    "arrest detain apprehend custody",
    "charge indict indictment",
    "convict conviction guilty",
    "acquit acquittal",
    "sentence jail imprison",
    "release freed",
    "resign resignation quit",
    "rescue save",
    "evacuate evacuation flee fled displace relocate move",
    "close closure shut block",
    "open reopen resume restore",
    "collapse fell fall topple",
    "destroy wreck demolish raze flatten",
    "cancel scrap",
    "approve approval",
    "reject refuse",
    "investigate investigation investigator inquiry probe",
    "find found discover discovery",
    "rise rose risen climb increase grew",
    *("dozens", "hundreds", "thousands", "millions"),  # a rise from one to the next is news too
)
SYNONYMS = (
    "earthquake quake tremor temblor",
    "fire blaze",
    "explosion explode blast",
    "crash collision collide accident",
    "flood floodwater inundate",
    "strike struck hit",
    "home house household dwelling",
    "plane aircraft jet airliner",
    "ship vessel boat",
    "car vehicle",
    "truck lorry",
    "road highway street",
    "shoot shot gunfire",
    "gunman shooter",
    "attack assault",
    "cause blame trigger",
    "begin began begun start",
    "buy bought acquire acquisition purchase",
    "company firm",
    "resident inhabitant villager",
    "child children",
    "man men",
    "woman women",
    "power electricity",
    "big large huge massive major",
    "strong powerful",
    "rain rainfall downpour",
    "sink sank sunk",
    "break broke broken burst breach",
    "lawyer attorney",
)

# How a question is put, as against what it is about.
ASKING = """describe explain discuss summarize summarise summary overview identify list include provide
    give note happen occur know information detail news latest update story plot article main key please"""
