"""The open fonts (SIL OFL or Apache-2.0) that lines and pages are set in, by Fontsource name."""

PRINT = """
arimo tinos cousine carlito caladea roboto open-sans lato noto-sans noto-serif source-sans-3
pt-sans pt-serif inter nunito nunito-sans montserrat poppins fira-sans libre-franklin
libre-baskerville stix-two-text old-standard-tt crimson-text gentium-plus andika abeezee
didact-gothic lexend comic-neue comic-relief questrial jost quicksand varela-round
roboto-condensed archivo-narrow roboto-mono courier-prime roboto-slab bitter heebo m-plus-1p
biz-udpgothic biz-udpmincho klee-one nanum-gothic nanum-myeongjo atkinson-hyperlegible
noto-sans-sc noto-serif-sc public-sans mukta cabin gelasio eb-garamond lora merriweather
source-serif-4 ibm-plex-serif ibm-plex-sans ibm-plex-mono bodoni-moda gfs-didot cardo besley arvo
rokkitt spectral libre-caslon-text shippori-mincho gowun-batang raleway rubik work-sans barlow
barlow-condensed oswald pt-sans-narrow josefin-sans league-spartan dosis comfortaa fredoka baloo-2
balsamiq-sans sniglet grandstander delius happy-monkey chewy luckiest-guy bubblegum-sans exo-2
titillium-web sarabun kosugi-maru sawarabi-gothic special-elite inconsolata anonymous-pro
source-code-pro opendyslexic
""".split()

# Those of PRINT whose italics are used too.
WITH_ITALICS = """
arimo tinos carlito caladea noto-serif pt-serif libre-baskerville stix-two-text old-standard-tt
crimson-text gentium-plus gelasio eb-garamond lora open-sans lato comic-neue courier-prime
""".split()

HAND = """
caveat indie-flower shadows-into-light patrick-hand gloria-hallelujah architects-daughter kalam
handlee gochi-hand coming-soon schoolbell reenie-beanie nothing-you-could-do covered-by-your-grace
just-me-again-down-here homemade-apple rock-salt la-belle-aurore cedarville-cursive
dawning-of-a-new-day waiting-for-the-sunrise sue-ellen-francisco zeyada over-the-rainbow
give-you-glory loved-by-the-king annie-use-your-telescope the-girl-next-door swanky-and-moo-moo
crafty-girls short-stack neucha bad-script marck-script nanum-pen-script nanum-brush-script gaegu
hi-melody gamja-flower poor-story yomogi zen-kurenaido long-cang liu-jian-mao-cao zhi-mang-xing
ma-shan-zheng mansalva beth-ellen sedgwick-ave kristi edu-sa-beginner edu-vic-wa-nt-beginner
edu-nsw-act-foundation edu-qld-beginner mynerve playpen-sans shantell-sans fuzzy-bubbles
square-peg oooh-baby vujahday-script grape-nuts delicious-handrawn edu-tas-beginner sriracha
pangolin dekko mali itim walter-turncoat sunshiney meddon
""".split()

# Joined-up and brush scripts. They are only traced, to give the pen more forms.
SCRIPT = """
caveat-brush chilanka dancing-script damion cookie courgette satisfy sacramento yellowtail
kaushan-script permanent-marker vibur twinkle-star yusei-magic ms-madi whisper grand-hotel farsan
allura alex-brush ephesis licorice mr-de-haviland parisienne
""".split()

# For units, headings and instructions in a script that is not Latin.
CHINESE = ("noto-sans-sc", "noto-serif-sc")
CHINESE_HAND = ("long-cang", "ma-shan-zheng", "zhi-mang-xing")

# These come with Matplotlib, by file name. They bring TeX's look and the mathematical signs.
BUNDLED = """
cmr10 cmb10 cmss10 cmtt10 STIXGeneral STIXGeneralBol DejaVuSans DejaVuSans-Bold DejaVuSerif
DejaVuSerif-Bold DejaVuSansMono DejaVuSansMono-Bold
""".split()
ITALIC = "cmmi10 cmti10 STIXGeneralItalic STIXGeneralBolIta DejaVuSerif-Italic".split()
