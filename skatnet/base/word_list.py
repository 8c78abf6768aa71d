"""The words that people read to each other: a table's seven words, and a match's check words."""

# The same in English and German, so that mixed tables read the same words.
WORDS = """
album alibi alpha anorak aroma atlas atom baby ball banjo bar basis bikini bingo bistro bonus
boxer bravo bronze bus butter chaos chili clown comic computer cowboy curry delta demo diesel diva
domino drama echo extra fan film finger flamingo forum garage gas gecko giraffe gold golf gong
gorilla grill halo hammer hamster hand hobby horn hotel idol jackpot jaguar jazz jeans joker judo
karate ketchup kilo kimono kiwi koala lama laser lava lift limbo lotus magnet mango marathon moment
motor museum nest nylon oboe olive omega opal orange panda papaya park pause piano pilot pizza
planet pony pudding puma quiz radar radio ring rodeo rose safari salami samba sand sauna signal
sofa sport studio tango taxi tennis tiger toast tunnel uniform veto villa winter wolf yoga zebra
""".split()  # noqa: SIM905 (a list literal would fill two screens)
