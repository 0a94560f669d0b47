"""Patterns for English boilerplate. They ask for its wording, so a report about cookies or photos is kept."""

import re

_CREDIT = (
    r"""(?:AP|AFP|Reuters|REUTERS|EPA(?:-EFE)?|PA|Getty(?:\sImages)?|AAP|iStock\w*|Shutterstock|Flickr)"""
)

# A photo's credit or label: the rest of its paragraph is the caption.
CAPTION = re.compile(
    rf"""^\W*(?i:(?:file\s|stock\s)?(?:photo(?:graph)?s?|images?|pictures?|pictured|illustration|video|caption|credit)
            (?:\s(?:credits?|source|\d+))?\s?[:|])
    | ^\W*(?i:(?:photo(?:graph)?|image|picture)\s(?:by|courtesy|via|provided)\b) | ^FILE(?:\sPHOTO)?\s?[-–—:]
    | (?i:\b(?:image|media|photo)\s(?:caption|copyright)\b | \b(?:hide|toggle)\scaption\b | \benlarge\sthis\simage\b)
    | (?i:\bin\sthis\s[^.]{{0,50}}?\b(?:photo(?:graph)?|image|picture|frame\sgrab)\b | \bfile\sphoto\b)
    | (?i:[(\[]\s?(?:\w+\s)?(?:photo(?:graph)?|image|picture|credit)s?\s?(?:[:/]|by\b|credit|courtesy|via\b))
    | \b(?:Photo(?:graph)?|Picture|Credit):\s | \bAP\sPhoto\b | \bGetty\sImages\W*$
    | [a-z]{{2}}\s?/\s?{_CREDIT}\W*$ | \b{_CREDIT}\s?/\s?[\w\s./-]{{3,50}}\W*$ | [A-Z]{{2}}/(?:PA|AFP|Getty)\b
    | ,\s(?:from\s|second\s|far\s)?(?:left|right|cent(?:er|re))(?:\sto\sright)?,\s | \((?:L|R|C|left|right)\)""",
    re.VERBOSE,
)

# Said to the reader or to editors, not about the event. Matched against lower-cased text.
NOTICE = re.compile(
    r"""^\W*(?:please\s)?(?:
        (?:click|tap)\s | subscribe\b | sign\s(?:up|in)\b | log\s?in\b | register\s(?:now|for|to|here)\b
        | share\s(?:this|on|via|it|your|with|the\s(?:story|article))\b | (?:like|follow|find|join|contact|email|tell)\sus\b
        | follow\s.{0,60}(?:\bon\s(?:twitter|facebook|instagram|x)\b|@) | download\s(?:our|the)\b
        | read\s(?:more|also|next|the\s(?:full|rest|original)|or\sshare)\b | continue\sreading | scroll\sdown
        | (?:related|watch|see\salso|also\sread|read|more|recommended|tags?|sources?|corrections?)
            (?:\s(?:stories|story|articles?|coverage|video|links|more))?\s?:
        | advertisement\b | sponsored\s(?:content|by|links)\b | skip\sto\b | (?:enable|disable)\s | support\s(?:our|us)\b
        | (?:eds?|editors?|attention\seditors|attn)\s?[:.–—-] | editor.?s?.?\snote | notes?\sto\s(?:editors|readers)
        | (?:additional\s)?(?:reporting|editing|writing|written|edited|compiled)\sby\b
        | (?:last\s|first\s|originally\s)?(?:updated|published|posted|modified)\s?(?::|(?:on\s|at\s)?(?:\w+\W+){0,2}\d.{0,40}$)
        | copyright\s(?:\(c\)|©|\d) | for\smore\s(?:information|news|stories|on\sthis) | story\s(?:can\send|continues)
        | (?:begin\s|end\s)?optional\s(?:trim|add) | already\sa\s(?:subscriber|member) | thanks?\s(?:you\s)?for\s(?:reading|subscribing)
        | get\s.{0,60}\b(?:inbox|newsletter|alerts|access)\b | manage\s.{0,30}\b(?:cookie|preferences|settings) | accept\s(?:all|cookies)
        | by\s(?:continuing|clicking|using|signing|subscribing|submitting)\b.{0,80}\byou\b | to\s(?:continue|keep)\sreading
    )
    | \b(?:we|(?:this|our)\s(?:web)?site)\s(?:and\sour\spartners\s)?uses?\scookies | \bour\s(?:use\sof\scookies|cookie|privacy\spolicy|terms\sof)
    | \ball\srights\sreserved | © | \bmay\snot\sbe\s(?:published|reproduced|republished)
    | \bcontributed\s(?:to\sthis\s(?:report|story|article)|reporting) | \bclick\shere\b | \b(?:to|in)\syour\sinbox
    | \bour\s(?:\w+\s){0,3}newsletters?\b | \byour\s(?:browser|subscription|ad\s?blocker|device\s+media)
    | \b(?:free\sarticles?|subscribers\sonly|for\sunlimited\s(?:digital\s)?access|enable\sjavascript|playback\sis\sunsupported)
    | \bthis\s(?:story|article|post|report|transcript)\s(?:has\sbeen|was|will\sbe)\s(?:\w+\s)?(?:updated|corrected|published|edited|amended)
    | \bthis\s(?:story|article|post)\s(?:\w+\s)?appeared | \bthis\sis\sa\s(?:developing|breaking)\s | \bearlier\sversion\sof\sthis
    | \bcan\sbe\sreached\sat | \bpic\.twitter\.com | \bpost\sshared\sby | \(\s?@\s?\w+\s?\)\s\w+\s\d
    | \b(?:facebook|twitter|email|print|whatsapp|linkedin|pinterest|reddit|share|tweet)
        (?:\W{1,3}(?<!,\s)(?:facebook|twitter|email|print|whatsapp|linkedin|pinterest|reddit|share|tweet)\b){2}
    | \b(?:nyt|ap-\w+)-\d\d-\d\d | ^\W*(?:bc|am|pm)-\w+-""",
    re.VERBOSE,
)

BYLINE = re.compile(
    r"(?:By|BY)\s+(?:(?:[A-Z][\w.'’-]*|and|for|in|of|the|de|van|staff|writer|reporter|correspondent)[\s,|/]*){2,14}$"
)

# Every match of the patterns holds one of these words, so most sentences are never searched.
CUE_WORDS = """photo photos photograph photographs image images picture pictures pictured illustration video caption
    credit FILE AP AFP reuters EPA PA getty AAP istock istockphoto shutterstock flickr left right center centre L R C
    click tap subscribe sign log login register share us follow download read reading scroll related watch Also ALSO
    More MORE recommended tag tags Source Sources SOURCE correction corrections advertisement sponsored skip enable
    disable our ed eds editor editors attn note notes reporting editing writing written edited compiled updated published
    posted modified copyright information stories story optional subscriber subscribers member subscribing inbox newsletter
    newsletters alerts access cookie cookies preferences settings Accept By BY reserved reproduced republished contributed
    browser subscription blocker adblocker articles article javascript playback corrected amended appeared developing
    breaking version reached twitter facebook whatsapp tweet shared nyt bc AM PM"""
