"""The wording of English boilerplate, so that a report about cookies or photos is kept.

Each rule is some cue words and a pattern for what follows one. Only those places are ever looked at.
A space in a pattern stands for any whitespace, and case is ignored unless the cue has a capital.
"""

from multigist.text import words

_AGENCY = "AP AFP Reuters REUTERS EPA PA Getty AAP iStock iStockphoto Shutterstock Flickr"
_PICTURE = "photo photos photograph photographs image images picture pictures illustration credit"
_NETWORK = "facebook twitter email print whatsapp linkedin pinterest reddit share tweet"
_NEXT_NETWORK = rf"[^\w,]{{1,3}}(?:{_NETWORK.replace(' ', '|')})\b"
_NAME_PART = r"(?-i:[A-Z][\w.'’-]*+|and|for|in|of|the|de|van|staff|writer|reporter|correspondent)"

Rules = list[tuple[str, str]]

# A photo's credit or a note to editors: the rest of its paragraph goes with it.
LABEL_OPENINGS: Rules = [
    (f"{_PICTURE} pictured video caption", r"(?: (?:credits?|source|\d+))?\s?[:|]"),
    (_PICTURE, r" (?:by|courtesy|via|provided)\b"),
    ("CLOSE", r" (?-i:[A-Z][a-z]|[A-Z]+ [a-z])"),
    ("FILE", r"(?: PHOTO)?\s?[-–—:]"),
    ("ed eds editor editors attn", r"\s?(?::|[–—-]+\s)|.?s?.? note"),
    ("attention", " editors"),
    ("note notes", " to (?:editors|readers)"),
    ("story article", " (?:can end|continues)"),
    ("ART", " ADV"),
    ("begin end optional", " (?:optional )?(?:trim|add)"),
    (
        "in",
        r" this [^.]{0,50}?\b(?:photo|photograph|image|picture|frame grab)(?:,| (?:\w+ )?(?:by|from|taken))",
    ),
]
LABELS: Rules = [
    ("image media photo", r" (?:caption|copyright)\b"),
    ("hide toggle", " caption"),
    ("enlarge", " this image"),
    ("file stock", r" photo\b"),
    (_PICTURE, r"(?:\s?[:/]| by\b| credit| courtesy| via\b)[^()\[\]]{0,80}[)\]]"),
    ("Photo Photograph Picture Credit", r":\s"),
    ("Image", r"(?<=[a-z]\sImage) (?-i:[A-Z][a-z]+ [a-z])"),
    ("AP", " Photo"),
    ("Getty", r"(?:(?<![a-z]\sGetty)|(?<=via\sGetty)) Images\W*$"),
    *((agency, rf"(?:(?<=/{agency})|(?<=/\s{agency}))(?:-EFE)?\W*$") for agency in _AGENCY.split()),
    (_AGENCY, r"\s?/[\w\s./-]{3,50}\W*$"),
    *((side, rf"(?:(?<=,\s{side})|(?<=,\sat\s{side})),\s") for side in ("left", "right", "center", "centre")),
    ("left", r"(?<=from\sleft)(?: to right)?[,:]"),
    ("L R", r"(?<=\(.)\)"),
]

# Said to the reader or to editors, not about the event.
NOTICE_OPENINGS: Rules = [
    ("click", r" (?:here|on|to|the|for|below)\b"),
    ("tap", r" (?:here|to|on|the)\b"),
    (
        "please",
        r" (?:click|subscribe|sign|log|register|share|enable|disable|follow|support|consider|verify|try)\b",
    ),
    ("subscribe", r"\b"),
    ("login advertisement", r"\W*$| (?:to|or|here|now|continues)\b"),
    ("write", r" to .{0,60}@"),
    ("distributed", r" by .{0,50}(?:service|agency|press)\W*$"),
    ("skip", r" (?:in|x)\b"),
    ("sign log", r" (?:up|in)\b"),
    ("register", r" (?:now|for|to|here)\b"),
    ("share", r" (?:this|on|via|it|your|with|the (?:story|article))\b"),
    ("like follow find join contact email tell support help", r" us\b"),
    ("follow", r" .{0,60}(?:\bon (?:twitter|facebook|instagram|x)\b|@)"),
    ("download support", r" (?:our|the app)\b"),
    ("read", r" (?:more|also|next|the (?:full|rest|original)|or share)\b"),
    ("continue keep", " reading"),
    ("to", " (?:continue|keep) reading"),
    ("we", " use cookies"),
    ("find check", r" (?:out|back)\b"),
    ("add", r" .{0,60}\bstay up to date"),
    ("interested", r" in .{0,40}\?"),
    ("stay", " (?:tuned|informed|up to date)"),
    ("more", r" now on\b"),
    ("scroll", " down"),
    ("see also", r" (?:also|read)\s?:"),
    (
        "related watch read more recommended tag tags source sources correction corrections",
        r"(?: (?:stories|story|articles?|coverage|video|links|more))?\s?:",
    ),
    ("sponsored", r" (?:content|by|links)\b"),
    ("skip", r" to\b"),
    ("additional", " reporting"),
    ("reporting editing writing written edited compiled", r" by [^,]{0,200}(?:$|;|,\s?(?:editing|writing))"),
    ("By BY", rf" (?:{_NAME_PART}[\s,|/]*+){{2,14}}$"),
    ("updated published posted modified", r"\s?:| (?!in )(?:on |at )?(?:\w+\W+){0,2}\d.{0,40}$"),
    ("last first originally", r" (?:updated|published|posted|modified)\b.{0,50}$"),
    ("copyright", r" (?:\(c\)|\d)"),
    ("for", " (?:more (?:information|news|stories|on this)|unlimited (?:digital )?access)"),
    ("already", " a (?:subscriber|member)"),
    ("thank thanks", " (?:you )?for (?:reading|subscribing)"),
    ("get", r" .{0,60}\b(?:inbox|newsletter|alerts|access|the latest|updates)\b"),
    ("manage", r" .{0,30}\b(?:cookie|preferences|settings)"),
    ("accept", " (?:all|cookies)"),
    ("invalid", " email"),
    ("external", " links"),
    ("by", r" (?:continuing|clicking|using|signing|subscribing|submitting)\b.{0,80}\byou\b"),
    ("bc am pm", r"-\w+-"),
    ("this", r" is a (?:developing|breaking) | (?:story|article|post) (?:\w+ )?appeared"),
    (
        "this",
        r" (?:story|article|post) (?:has been|was|will be|is) (?:\w+ )?(?:upd|corr|publ|edit|amend|avail)",
    ),
    ("this", r" (?:web)?site uses cookies| material may not"),
    ("a an", r" (?:(?:earlier|previous) )?version of this| post shared by"),
]
NOTICES: Rules = [
    (
        "our",
        r" (?:(?:(?:web)?site uses|partners use|use of) cookies|cookie|privacy policy|terms of)",
    ),
    ("our", r" (?:\w+ ){0,3}newsletter"),
    ("your", r" (?:inbox|browser (?:does|is|may|settings)|subscription|ad\s?blocker|device\s+media)"),
    ("rights", r" reserved\W*$"),
    # Captions with no credit, in the agencies' own turns of phrase.
    ("scene", r"(?<=The\sscene) (?:after|where|outside)\b"),
    ("view", r"(?:(?<=\bA\sview)|(?<=general\sview)|(?<=aerial\sview)) (?:of|from|shows)\b"),
    ("seen", r"(?:(?<=\bis\sseen)|(?<=\bare\sseen)) (?:from|here|near|outside|after|during|at)\b"),
    ("contributed", r" (?:to this (?:report|story|article)|reporting)"),
    ("click", " here"),
    ("free", r" articles?\b.{0,30}(?:month|left|remaining|limit)"),
    ("subscribers", r" only\W*$"),
    ("enable", " javascript"),
    ("playback", " is unsupported"),
    ("reached", r" at \S+@"),
    ("pic", r"\.twitter\.com"),
    (_NETWORK, _NEXT_NETWORK * 2),
    ("NYT", r"-\d\d-\d\d"),
    ("AP", r"-\w+-\d\d-\d\d"),
]


# With one of these, a sentence that several documents share is a notice unless it is on their subject.
SITE_WORDS = """cookie cookies javascript browser newsletter newsletters login subscribe subscriber
    subscribers subscription unlimited advertisement ad ads app alerts updates comments article articles
    page links website privacy content journalism author writer writes reporter correspondent columnist
    covers contributed distributed reporting email inbox your abonnieren anmelden webseite suscríbete
    abonnez подпишитесь"""

LISTS = {
    words.CUE: " ".join(cues for cues, _ in LABELS + NOTICES),
    words.OPENING_CUE: " ".join(cues for cues, _ in LABEL_OPENINGS + NOTICE_OPENINGS),
}
