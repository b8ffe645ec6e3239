"""Every number that decides a mark. All were chosen on the study halves and on generated pages.

`python -m benchmarks.thresholds` shows what the first group costs in forgiven slips and in
`unsure` marks. Distances are in heights of the line or row that they are measured from.
"""

from typing import NamedTuple


class Thresholds(NamedTuple):
    true_odds: float = 12.0  # how far a true sum is preferred as the text
    right_from: float = 0.1  # the least share of the ink's vote that a true sum needs
    rival_from: float = 0.5  # and, as a factor, of the vote for the likeliest false one
    point_from: float = 0.5  # and of the vote on where its decimal points are
    wrong_below: float = 0.005  # the most that true sums may have if it is to be wrong
    open_below: float = 0.15  # and the most that readings with an empty box may have
    wrong_from: float = 0.6  # the share of the vote that a cross needs
    text_from: float = 0.5  # and the confidence in its likeliest text
    wrong_chain_from: float = 0.85
    seen_from: float = 0.6  # the reader's own vote that a cross or a blank needs
    blank_from: float = 0.5
    filled_from: float = 1.5  # how many times the vote for an empty box a tick needs
    expected_from: float = 0.6  # the share that must agree on the question for an answer to show


SHIPPED_THRESHOLDS = Thresholds()

# How much less likely each kind of reading is than a plain sum, before the ink is seen.
MALFORMED_ODDS = 0.02
OTHER_WRITING_ODDS = 0.3
ODD_NUMBER_ODDS = 0.05  # it starts with a zero or a point
CROSS_AS_LETTER_ODDS = 0.1
FAINT_EQUALS_ODDS = 0.3  # that a step's equals sign was missed
NO_SIGN_ODDS = 0.01
STRAY_MINUS_ODDS = 0.1  # that a minus before a column's row is a piece of something else
ODD_ROW_ODDS = 0.15  # that a column's row has a box, a letter or a point that the others lack
UNSEEN = 0.01  # the reader can be sure of itself and still wrong

# Confidence in a reading.
SETTLED_FROM = 0.9  # a true sum needs no further look
PLAINLY_BLANK_FROM = 0.95
SIGN_SETTLED_FROM = 0.98
SURE_BOUNDARY_FROM = 0.8
CLEAR_CROP_FROM = 0.7
LEGIBLE_FROM = 0.5
FAINT_BELOW = 0.1
SCRAP_BELOW = 0.02
WORDS_BELOW = 0.05
WHOLE_PIECE_FROM = 0.8  # a less sure piece may have borrowed half a digit from its neighbour
FAR_ANSWER_FROM = 0.3
STEP_FROM = 0.15  # the share of a line's readings that start with an equals sign
UNNOTICED_ANSWER_FROM = 0.6
FALSE_WORKING_FROM = 0.97
SURELY_ARITHMETIC = 0.8  # the detector's own confidence in a line

NEAR_MISS = 2  # the most that a believable wrong answer is too large or too small, as a factor
ESTIMATE_NEAR = 0.1  # as a share of a usual estimate

# A page's conventions.
LEAST_ROWS = 3  # to show a run of question numbers, or a list of questions
RUN_SHARE = 0.6
LONG_RUN = 6  # so many numbers in a run are no coincidence
NUMBERED_SHARE = 0.25  # of the lines, if a bare number before one is to be its number
GAP_AFTER_NUMBER_FROM = 0.3
LEAST_VOTES = 2
VOTE_LEAD = 3  # how many times the votes of any other meaning

# The page as a whole.
GOOD_HEIGHTS = (11.5, 20.0)  # of digits in pixels, at which the detector needs no second scan
CLOSE_HEIGHTS = (13.5, 16.0)  # what a second scan aims at: its cost grows with the square
PLENTY_OF_EVIDENCE = 2.0  # about seven lines
SURE_CELL = 0.4  # a logit, which some cell of every centre line must pass
TORN_CELL = -2.0  # and the least at which a line or a row goes on through sure writing
BARE_PAPER_BELOW = 16  # in levels of 255 of the ink that the detector sees
LEAST_TURN_VOTE = 0.06
SAMPLED_LINES = 10
UPRIGHT_SHARE = 0.6  # a score for each problem that makes other orientations not worth trying
UPRIGHT_SCORE = 4
UPRIGHT_LOOKS = 5  # or so many clear looks at digits that show it to be upright,
UPRIGHT_LOOKS_SHARE = 0.15  # and this share of all the looks
OTHER_TURN_SHARE = 0.5  # a less likely orientation has to be clearly better
OTHER_TURN_COST = 0.3
UNJUDGED_SCORE = 0.3
CROP_SHAPE = 1.5  # a picture of one line is at least so much wider than high,
CROP_HEIGHT = 3.2  # at most so many times as high as its line,
CROP_DIGITS = 4.5  # and at most so many digits high
CROP_SHARE = 0.5  # of the picture, that its only problem fills if it was cropped to it
EDGE_GAP = 0.5  # a problem this near the picture's edge may go on beyond it
REDNESS = 50  # in levels of 255, by which red is above green and blue
UNDER_RED_INK = 0.55  # what is darker than this share of the paper was written under it
MIRRORED_LEAD = 3
LEAST_SHARPNESS = 0.55
BLURRED_BELOW = 0.3  # the problems' median confidence

# Lines along the page.
SAME_LEVEL = 0.35  # the share of their height that two pieces of one line have in common
SAME_SIZE = 0.7
BROKEN_LINE_GAP = 0.45
WORD_GAP = 1.2
WIDE_GAP = 2.5
CHAIN_GAP = 3
NEAR_ANSWER = 8
FARTHEST_ANSWER = 13
ANSWER_SEARCHES = ((5, 0.15), (17, 0.6))  # how far to the right, and how much taller
STRAY_NUMBER_GAP = 1.5  # an unclaimed number this near an answer may be the real answer
TOUCHING = 0.8  # a line this near another may be a piece of it
SHORTEST_LINE = 3
MANY_NUMBERS = 5
THINNEST_NUMBER = 0.35

# Stacked fractions.
FRACTION_GAP = 1.3
FRACTION_PITCH = 1.45
OFF_CENTRE = 0.1  # how far a numerator or denominator may reach past the middle of its line

# Lines down the page.
STEP_OVERLAP = 0.5
STEP_GAP = 2.5
STEP_INDENT = 3
NEXT_LINE_GAP = 1.5

# Columns and long division.
MOST_OPERANDS = 10
ROW_OVERLAP = 0.4  # the share of a row that must lie over its bar
DIGIT_GAP = 0.8
FIRST_ROW_PITCH = 1.9
ROW_PITCH = 2.7
CLOSE_UNDER_BAR = 1.15
UNEVEN_PITCH = 1.45  # rows this much further apart than the others belong to another problem
CARRY_SIZE = 0.8
CARRY_PITCH = 0.8
SIGN_REACH = 2.5
BRACKET_REACH = 2.0
ANSWER_SPACE = (0.35, 1.75)
MOST_SECOND_SCANS = 12  # unsure problems on a page that are scanned again,
SECOND_SCAN_HEIGHTS = (13.0, 20.0)  # with their rows so many pixels high,
SECOND_SCAN_MARGIN = 2.0  # and with this much room round them
SAME_PROBLEM_FROM = 0.55  # the share of the larger outline that the two have in common
ANSWER_CONTRAST = 0.12  # as a share of the question's

# Sheets and keys: a photo against its blank. Ink is in levels of 255.
PRINT_FROM = 60
BLACK_BELOW = 0.45  # as a share of the paper
PRINT_ALLOWANCE = 2.0  # how many times darker than the blank's a photo's print may be
FAINTEST_PRINT = 0.2  # as a share of the blank's
STROKE_LOST_BELOW = 0.4  # as a share of its character's ink
CHANGED_FROM = 0.08  # the share of a character that is lost, if it is another character
UNLIKE_BY = 0.2  # its correlation with the blank, below that of the usual character
ABSENT_BELOW = 0.2
COVER_TINT = 0.2  # how much redder or bluer than the paper a finger is
COVER_DARKNESS = 0.25
DIMMED_BELOW = (0.8, 0.55)  # in a grey photo, and in a coloured one
RIVAL_PAGE_FROM = 0.4  # as a share of the landmarks that the likeliest page has
SECOND_TRY_FROM = 0.4  # the share of the print that matches, if it may only be ill aligned
IN_VIEW_FROM = 0.3  # the share of the printed characters that a photo must show
KEY_IN_VIEW_FROM = 0.8
SAME_PRINT_FROM = 0.85  # and the share of those that must be as on the blank
RIM_SHARE = 0.12
MOST_CHANGED = 2  # characters
MOST_CHANGED_DIGITS = 1

# Sheets and keys: the handwriting. Distances are in heights of its characters.
WRITING_FROM = 30
TRACE_FROM = 14
FAINTEST_TRACE = 8
STROKE_EDGE = 0.3  # as a share of the page's usual stroke
RUBBED_OUT_BELOW = 0.45
OTHER_PEN_FROM = 0.2  # the share of the writing that is not red, if the red is the teacher's
SPECK_BELOW = 0.4
FRAGMENT_BELOW = 0.4
CARRY_BELOW = 0.55
DRAWING_FROM = 150  # pixels of the frame, or about 27 mm on A4
WIDEST_DIGIT = 1.8
TWO_NUMBERS_FROM = 0.6
ROW_SHARE = 0.45
GAP_IN_NUMBER = 0.4
GAP_IN_PIECE = 1.3
GAP_IN_PLACE = 1.7
BAR_GAP = 0.7
IN_PLACE = 0.6
TWO_ROWS_FROM = 1.5
CROWDED_BELOW = 1.0
ENTANGLED_FROM = 0.25
ANSWER_AREA = (3.0, 1.4)  # after a sum, and under one
KEY_REACH = 0.5
BESIDE_PLACE = 1.5
PUPIL_REACH = 4
RIVAL_REACH = 2.5
STRAY_REACH = 5
QUESTION_REACH = 6
EDGE_SHARE = 0.045
HEADING_SHARE = 0.12  # of the page's height

# Sheets and keys: the mark. These are shares of the vote on a piece of writing.
ANSWER_SETTLED_FROM = 0.99
UNSEEN_ANSWER_ODDS = 0.3
OTHER_FORM_ODDS = 0.2  # a fraction where the key has a whole number, and the like
SIGN_FOR_NUMBER_ODDS = 0.02
KEY_FROM = 0.6
KEY_PLAUSIBLE_FROM = 0.01  # if its sum says the same
AGREES_FROM = 0.4
DIFFERS_BELOW = 0.005  # the most that the key's answer may have if it is to be wrong
FALSE_LINE_FROM = 0.9  # if working before a right answer is to be doubted
DIFFERS_FROM = 0.7
OTHER_TURN_LEAD = 2  # digits that must read clearly only with the sheet turned
LEAST_DISSENT = 3  # pupils with one other answer, if the key is to be doubted
DISSENT_SHARE = 0.5
