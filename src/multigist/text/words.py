"""What is known of a word from its spelling and the language's lists: the bits of `Tokens.flags`."""

from itertools import count

_bits = (1 << place for place in count())

CAPITAL = next(_bits)  # holds a capital letter
UPPER = next(_bits)  # two or more letters, all capitals
LOWER = next(_bits)  # starts with a letter and holds no capital
DIGIT = next(_bits)  # starts with a digit
NUMBER = next(_bits)  # in digits or in words
INITIAL = next(_bits)  # a single letter
STOP = next(_bits)  # a function word
LIGHT = next(_bits)  # a content word that tells no two reports apart, such as "said"
ABBREVIATION = next(_bits)
BEFORE_NUMBER = next(_bits)  # an abbreviation only before a number, such as "No."
STARTER = next(_bits)  # has a capital only when it starts a sentence
CONNECTIVE = next(_bits)  # leans on the sentence before when it comes first
PRONOUN = next(_bits)  # he, she, they and their forms
SINGULAR = next(_bits)  # he, she and their forms
SPEAKER = next(_bits)  # I, we, you and their forms
POINTER = next(_bits)  # this, these, such
ARTICLE = next(_bits)
DEFINITE = next(_bits)
VAGUE = next(_bits)  # a noun that, after "the", needs an earlier mention: report, group, man
NAMEABLE = next(_bits)  # a vague noun that may stand for a name: group, man
SPECIFIER = next(_bits)  # after a noun, tells which one is meant: of, who
LOCATIVE = next(_bits)  # comes before a place
PERSON = next(_bits)  # a noun that "he" or "she" can refer to
NEGATION = next(_bits)
HEDGE = next(_bits)
HARM = next(_bits)  # may tell of a toll: killed, missing
SPEECH = next(_bits)  # said, told
FUTURE = next(_bits)  # will, expected
OUTCOME = next(_bits)  # tells of a turn in a story: sentenced, lifted
CALENDAR = next(_bits)  # a weekday or a month
PAST = next(_bits)  # a verb form that reports an event; captions have none
SITE = next(_bits)  # a word of sites' notices and writers' credits
CUE = next(_bits)  # boilerplate may go on from it
OPENING_CUE = next(_bits)  # likewise, when it opens a sentence
