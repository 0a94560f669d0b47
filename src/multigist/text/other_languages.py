"""Word lists for languages other than English."""

from multigist.text.words import ABBREVIATION, CONNECTIVE, NEGATION, STOP

LISTS = {
    "de": {
        STOP: """der die das den dem des ein eine einen einem einer eines und oder aber in im an am
            auf aus bei mit nach von vom vor zu zum zur für über unter um durch gegen ist sind war
            waren wird werden wurde wurden hat haben hatte sei seien sich er sie es wir ich nicht
            auch als wie dass noch nur so sein seine ihre bis""",
        ABBREVIATION: """dr prof nr bzw ca usw etc vgl ggf evtl inkl mio mrd str st hr fr sog jan feb aug
            okt nov dez""",
        CONNECTIVE: """er sie es aber doch und auch außerdem zudem dabei daher deshalb dies diese dieser
            dort dann""",
        NEGATION: "nicht kein keine keinen nie niemand ohne",
    },
    "es": {
        STOP: """el la los las un una unos unas de del a al en y e o que por para con sin sobre
            entre se su sus lo le les es son fue fueron ha han había está están no más como pero
            este esta ya también desde hasta tras""",
        ABBREVIATION: "sr sra srta dr dra ud uds etc av avda núm pág gral lic ing ee uu",
        CONNECTIVE: "él ella ellos ellas pero y además también esto eso este esta asimismo entonces",
        NEGATION: "no nunca nadie ningún ninguna sin ni",
    },
    "fr": {
        STOP: """le la les l un une des de du d à au aux en et ou que qu qui dans par pour sur avec
            sans se s sa son ses il elle ils elles est sont a ont été était ne n pas plus ce cette
            ces mais selon après leur y""",
        ABBREVIATION: "mme mlle mm dr pr st ste etc av env janv févr oct nov déc",
        CONNECTIVE: "il elle ils elles mais et cependant toutefois cela ce cette ces ainsi puis",
        NEGATION: "pas jamais aucun aucune sans ni",
    },
    "it": {
        STOP: """il lo la i gli le l un una di del della dei delle dell a al alla da dal in nel
            nella su sul con per tra e o che è sono ha hanno era stato stata si non più come ma
            anche questo questa dopo""",
        ABBREVIATION: "sig dott prof avv ing on ecc",
        CONNECTIVE: "lui lei loro ma e però inoltre anche questo questa poi",
        NEGATION: "non mai nessuno nessun senza",
    },
    "nl": {
        STOP: """de het een van in op aan bij met naar voor door over uit om te en of maar dat die
            dit deze is zijn was waren wordt werd werden heeft hebben had hij zij ze er niet ook als
            nog al volgens na tot""",
        ABBREVIATION: "dhr mevr dr prof mr ir bijv ca enz nr st",
        CONNECTIVE: "hij zij ze maar en ook dat dit deze daarom daarna bovendien",
        NEGATION: "niet geen nooit niemand zonder",
    },
    "pt": {
        STOP: """o a os as um uma de do da dos das em no na nos nas ao à por pelo pela para com sem
            sobre e ou que se seu sua é são foi foram tem está não mais como mas este esta também
            após até""",
        ABBREVIATION: "sr sra dr dra prof av etc pág",
        CONNECTIVE: "ele ela eles elas mas e porém também isso isto este esta então",
        NEGATION: "não nunca ninguém nenhum nenhuma sem nem",
    },
    "ru": {
        STOP: """и в во на с со к по из у о об от до за для при после под над не что как а но или же
            бы это этот эта он она они оно его её ее их мы я был была были было будет также уже еще
            ещё более который которые""",
        ABBREVIATION: "гг ул им тыс млн млрд руб др пр обл пос проф см стр",
        CONNECTIVE: "он она они оно но и а однако также это этот эта кроме поэтому",
        NEGATION: "не нет ни никто никогда без",
    },
}

_TWO_TO_TWELVE = {
    "de": "zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez once doce",
    "fr": "deux trois quatre cinq six sept huit neuf dix onze douze",
    "it": "due tre quattro cinque sei sette otto nove dieci undici dodici",
    "nl": "twee drie vier vijf zes zeven acht negen tien elf twaalf",
    "pt": "dois três quatro cinco seis sete oito nove dez onze doze",
    "ru": "два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать",
}


def numbers(code: str) -> dict[str, int]:
    return {word: value for value, word in enumerate(_TWO_TO_TWELVE.get(code, "").split(), 2)}
