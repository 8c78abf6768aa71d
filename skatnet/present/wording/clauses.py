"""The words for each event and aim, which contrasts.py makes into a sentence.

No clause says "you", since the coach and the replay speak of any of the three players.
"""

from ...bots.events import Aim, Event
from ...language.i18n import N_

EVENTS = {
    Event.KEEPS_SPITZE: N_("the Spitze has to be kept for the last trick"),
    Event.SPITZE_HOLDS: N_("this way the Spitze {often} takes the last trick"),
    Event.SPITZE_FAILS: N_("this way the Spitze {often} fails"),
    Event.WINS_NOW: N_("this trick {often} brings the points that win the game"),
    Event.WINS_IF_IT_STANDS: N_("unless it is trumped, {own} brings the points that win the game"),
    Event.CASHES_OUT: N_(
        "the top cards {often} bring enough points to win before the other side gets in"
    ),
    Event.LOSES_NOW: N_("otherwise this trick {often} gives the other side enough points to win"),
    Event.ESCAPES_NOW: N_("this trick {often} brings the points for getting out of Schneider"),
    Event.SCHNEIDER_NOW: N_("this trick {often} brings the points that are needed for Schneider"),
    Event.AVOIDS_SCHWARZ: N_(
        "{card} may still take a trick and so avoid Schwarz, which makes it worth keeping"
    ),
    Event.SMEARED: N_("{own} can go into partner's trick now, and later it is {often} lost"),
    Event.SMEARED_IN_HOPE: N_(
        "it is a gamble on partner taking this trick, but {own} will hardly get a better chance"
    ),
    Event.BEST_CHANCE: N_("it is a gamble, but this is the best chance of scoring {own}"),
    Event.CASHED_IN_TIME: N_(
        "this is the moment to score {own}, since later it {often} gets trumped"
    ),
    Event.BROUGHT_HOME: N_(
        "this is the moment to score {own}, since later it {often} goes to the other side"
    ),
    Event.TAKES_AND_SAVES: N_("{own} {often} takes this trick, while {card} would be thrown away"),
    Event.GIVEN_AWAY: N_("played now, {card} would {often} go to the other side"),
    Event.KEEPS_THE_BETTER: N_(
        "either would be lost in this trick, and {card} is likelier to take one if it is kept"
    ),
    Event.TRUMPED: N_("otherwise {card} {often} gets trumped"),
    Event.TRUMPED_NOW: N_("played now, {card} would {often} be trumped"),
    Event.UNDERLED: N_(
        "leading {other} would leave {card} behind, and later it {often} gets trumped"
    ),
    Event.UNGUARDED: N_("{other} would leave {card} bare, and it then {often} gets caught"),
    Event.TRUMPS_NOW: N_("{own} trumps, and {often} wins the trick with {card} in it"),
    Event.OVERTRUMPS: N_("{own} overtrumps, and takes the trick with {card} in it"),
    Event.CATCHES_NOW: N_("{own} {often} catches {card}"),
    Event.KEPT_CATCHES: N_("{other} is worth keeping, since it {often} catches {card} later"),
    Event.HELD_OVER: N_("{other} is worth holding back, since it then {often} catches {card}"),
    Event.PARTNER_LOSES: N_("otherwise partner {often} loses {card}"),
    Event.DRAWS_LAST_TRUMP: N_(
        "{own} keeps the lead and {often} draws whatever trumps the other side has left"
    ),
    Event.DRAWS_TRUMPS: N_(
        "{own} draws trumps, and otherwise the other side {often} gets to trump a trick"
    ),
    Event.DRAWS_SAFELY: N_(
        "{own} is the top trump, so it keeps the lead and {often} draws a trump from the other side"
    ),
    Event.FORCES_HIGH_TRUMP: N_("{own} {often} draws a high trump from the other side"),
    Event.DRAWS_CHEAPLY: N_("{own} is {often} enough to draw a higher trump, and {other} is kept"),
    Event.LETS_THEM_SCORE: N_(
        "{other} would {often} let the other side score {card}, which cannot beat {own}"
    ),
    Event.OVERTRUMPED: N_("{card} {often} gets overtrumped here"),
    Event.PARTNER_TRUMPS: N_("this way partner can {often} trump the trick"),
    Event.TRICK_TRUMPED: N_("otherwise the other side {often} trumps a valuable trick"),
    Event.INTO_A_VOID: N_(
        "the declarer has no {suit} left, and could trump {other} or discard on it"
    ),
    Event.PARTNER_IS_VOID: N_("partner has no {suit} left, and can {often} trump this trick"),
    Event.PARTNER_CAN_ADD: N_(
        "{own} is a sure trick, and partner cannot follow and so can add points"
    ),
    Event.TRUMPS_LATER: N_("with no {suit} left, that suit can {often} be trumped later"),
    Event.FORCES_TRUMP: N_("{own} {often} forces the other side to trump"),
    Event.WINS_OR_FORCES: N_(
        "{own} wins this trick unless it is trumped, while {other} gives it up"
    ),
    Event.FORCES_AND_KEEPS: N_(
        "{own} takes the trick or forces out a trump, and {other} is kept to regain the lead"
    ),
    Event.DECLARER_DISCARDS: N_("otherwise the declarer {often} gets to throw a card away"),
    Event.LONG_SUIT_FIRST: N_(
        "{own} sets up the long {suit} while {other} is still there to get back in"
    ),
    Event.LONG_SUIT_FROM_THE_TOP: N_(
        "with {own} the long {suit} are run from the top, which {often} gains a trick there"
    ),
    Event.LONG_SUIT: N_(
        "{own} starts to set up the long {suit}, which {often} gains a trick there"
    ),
    Event.LONG_SUIT_FORCES: N_(
        "leading the long {suit} {often} costs the declarer a trump, and {own} risks little"
    ),
    Event.GUARDS: N_("{other} stays to guard {card}, which then {often} takes a trick"),
    Event.KEPT: N_("{card} is worth keeping, since it {often} takes a trick later"),
    Event.KEPT_TO_TRUMP: N_(
        "{card} is worth keeping, since it {often} gets to trump a trick later"
    ),
    Event.KEPT_FOR_MORE: N_("{card} is worth keeping, since it {often} takes more points later"),
    Event.LOSES_EARLY: N_(
        "{own} is {often} lost anyway, and the other side adds fewer points to it now than later"
    ),
    Event.ONLY_LOSER: N_("{own} is probably the only loser, and is cheapest to give up now"),
    Event.SETS_UP: N_("{own} drives out a higher card, so that {card} {often} takes a trick later"),
    Event.KEEPS_THE_LEAD: N_("{own} {often} keeps the lead, while {other} lets the other side in"),
    Event.RUNS_INTO: N_(
        "{own} {often} takes the trick, while {other} would run into a higher card"
    ),
    Event.WINNERS_FIRST: N_(
        "sure winners come first, since {other} could be beaten now and may still become high"
    ),
    Event.TEMPTS: N_(
        "{other} would make this trick worth taking for the other side, and {often} be lost"
    ),
    Event.TAKES_TRICK: N_(
        "{own} collects the points in this trick, which otherwise {often} go to the other side"
    ),
    Event.TAKES_WHILE_IT_CAN: N_("{own} can take a trick now, and later it may well be lost"),
    Event.BEFORE_THEY_SMEAR: N_(
        "otherwise the other side {often} takes this trick, and can add points to it"
    ),
    Event.WINS_LEAD: N_(
        "{own} wins the trick and the lead, which otherwise {often} go to the other side"
    ),
    Event.TAKES_THE_REST: N_(
        "{own} takes this trick and probably all the rest, while {other} gives one away"
    ),
    Event.TAKES_FOR_PARTNER: N_("only {own} beats the lead, and partner can then add points"),
    Event.SHUTS_OUT: N_(
        "{other} would {often} be beaten by the last player, and {own} is harder to beat"
    ),
    Event.IS_ENOUGH: N_("{own} is {often} enough for this trick, and {card} is kept for later"),
    Event.PARTNER_HAS_IT: N_("partner {often} takes this trick anyway, so {card} can be kept"),
    Event.ADDS_FOR_PARTNER: N_(
        "partner {often} takes this trick, and {own} puts more points into it"
    ),
    Event.IS_SPARE: N_(
        "partner {often} takes this trick, and {own} can be spared, as a top card stays in its suit"
    ),
    Event.ADDS_IN_HOPE: N_("partner may take this trick, which makes it worth adding points"),
    Event.ADDS_POINTS: N_(
        "the trick is {often} won either way, and {own} puts more points into it"
    ),
    Event.TRUMPED_ANYWAY: N_(
        "the other side {often} trumps this trick, and {own} gives away fewer points"
    ),
    Event.SAVES_POINTS: N_(
        "this trick is {often} lost either way, and {own} gives away fewer points"
    ),
    Event.SAVES_BUT_BARES: N_(
        "{own} leaves a ten bare, but it gives fewer points to a trick that is {often} lost"
    ),
    Event.LETS_GO_CHEAPLY: N_(
        "a trick that is let go should get few points, and {own} gives away fewer"
    ),
    Event.SHEDS_LOSER: N_("{other} is saved for later, and {own} is {often} a loser anyway"),
    Event.DECLARER_IN_THE_MIDDLE: N_(
        "this way the declarer {often} has to play second to the next trick"
    ),
    Event.KEEPS_TRUMP: N_("a trump is saved, and {card} {often} takes a trick later"),
    Event.KEEPS_TOP_TRUMP: N_("{card} is the top trump, and is better saved for a later trick"),
    Event.STUCK_NOW: N_("{card} would {often} take this trick"),
    Event.MAY_BE_OVERTAKEN: N_(
        "{own} is more likely to be beaten, while {card} would {often} take this trick"
    ),
    Event.STAYS_UNDER: N_(
        "{own} stays under what has been played, while {other} would have to be overtaken"
    ),
    Event.CLEARS_FOR_A_DISCARD: N_(
        "with no {suit} left, a high card can {often} be thrown on that suit later"
    ),
    Event.TAKES_TO_DUCK_LATER: N_(
        "it pays to take this trick with {own}, so that {card} is left for ducking a later one"
    ),
    Event.SHEDS_THE_HIGHER: N_(
        "it sheds the higher card, and in Null the low ones are worth keeping"
    ),
    Event.TAKES_EITHER_WAY: N_(
        "either card {often} takes this trick, so the higher one goes and {card} is kept"
    ),
    Event.TAKES_AND_CLEARS: N_(
        "{own} may take this trick, but with no {suit} left, other cards can be thrown away later"
    ),
    Event.SHEDS: N_("{own} should go now, or it {often} takes a trick later"),
    Event.HAS_NO_GUARD: N_("{own} has no low card beside it to duck with, and {other} has one"),
    Event.KEEPS_LOW_CARD: N_("it is safer to shed {own} now, and to keep {card} for ducking later"),
    Event.NEEDED_FOR_DUCKING: N_(
        "{other} is needed for ducking, or a higher card in {suit} {often} takes a trick"
    ),
    Event.STUCK_IN_SUIT: N_("otherwise a card that is left in {suit} {often} takes a trick"),
    Event.UNLOADS: N_("{own} gets rid of points that otherwise {often} come back in a later trick"),
    Event.TAKES_CHEAPLY: N_(
        "{own} takes a trick now, and later it would {often} take a fatter one"
    ),
    Event.MUST_TAKE_ANYWAY: N_(
        "{own} is the top trump and must take a trick some time, best before the points pile up"
    ),
    Event.DEAD_SUIT: N_(
        "nobody else has {suit}, so the others could throw their points on {other}"
    ),
    Event.GETS_IT_OVER: N_(
        "{own} would {often} take a later trick anyway, so it goes now and {other} stays"
    ),
    Event.COSTS_LESS: N_("both {often} take this trick, and {card} would cost more points"),
    Event.DRAWS_FEWER_POINTS: N_(
        "both {often} take this trick, but the others would put more points on {card}"
    ),
    Event.GIVES_MORE: N_(
        "another player {often} takes this trick, and {own} gives them more points"
    ),
    Event.DECLARER_STUCK_NOW: N_("this way the declarer {often} has to take this trick"),
    Event.DECLARER_LIKELY_STUCK: N_("this way the declarer is likelier to be left with this trick"),
    Event.DECLARER_STUCK_IN_SUIT: N_("this way the declarer {often} gets caught in {suit}"),
    Event.FREES_THE_DECLARER: N_(
        "under {other} the declarer could safely get rid of a weak card in {suit}"
    ),
    Event.DECLARER_IS_VOID: N_(
        "the declarer has no {suit} left, and would simply discard on {other}"
    ),
    Event.PARTNER_DISCARDS: N_("this way partner can {often} throw a card away"),
    Event.KEEPS_BAIT: N_("{card} is worth keeping, since it {often} catches the declarer later"),
    Event.KEEPS_LOW_BAIT: N_(
        "the declarer {often} ducks anyway, so {other} is kept for a later attack"
    ),
    Event.GETS_THE_LEAD: N_(
        "{own} takes the lead, and the declarer then {often} gets caught in {suit}"
    ),
    Event.ALREADY_WON: N_("there are already enough points to win"),
    Event.ALREADY_LOST: N_("the other side already has enough points to win"),
    Event.WON_ANYWAY: N_("the game is {often} won either way"),
    Event.LOST_ANYWAY: N_("a win is unlikely with either card"),
    Event.ALL_OURS: N_("the other side {often} gets no more tricks either way"),
    Event.ALL_THEIRS: N_("the other side {often} takes all the remaining tricks either way"),
    Event.CHEAPER_GOES_FIRST: N_(
        "the rest is probably lost either way, but it does no harm to keep {other} just in case"
    ),
    Event.BOTH_TAKE_TRICKS: N_("both {often} take a trick, in either order"),
    Event.BOTH_BLANK: N_("neither is worth any points, and neither is likely to take a trick"),
    Event.BOTH_SMEAR: N_(
        "partner {often} takes this trick, and both put about as many points into it"
    ),
    Event.EITHER_WINS: N_("this trick is {often} won with either card"),
    Event.BOTH_HIGH: N_("both are top cards, which only a trump can beat"),
    Event.BOTH_CHEAP: N_("both are cheap leads that give little away"),
    Event.NEIGHBOURS: N_(
        "no card that is still out ranks between them, and they differ by only one point"
    ),
    Event.COUNT_ALIKE: N_("neither can take this trick, and they count about the same"),
    Event.SAME_TRICKS: N_(
        "either order {often} ends with the same number of tricks and about the same points"
    ),
    Event.BOTH_LOST: N_("both {often} go to the other side in the end"),
    Event.BOTH_COME_HOME: N_("the other side {often} gets neither card, whichever goes first"),
    Event.TAKES_NO_MORE: N_("this hand is unlikely to take another trick either way"),
    Event.ANOTHER_HAS_LOST: N_("another player already has more than half the points"),
    Event.RAMSCH_LOST_ANYWAY: N_("this Ramsch is as good as lost with either card"),
    Event.BOTH_UNLOAD: N_("neither takes this trick, and each gives someone else a lot of points"),
    Event.NEITHER_TAKES: N_("both can {often} be played off without taking a trick"),
    Event.DECLARER_STUCK_ANYWAY: N_("the Null {often} fails in this very trick, with either card"),
    Event.DUCKS_ANYWAY: N_("the Null is {often} safe either way"),
    Event.DECLARER_GETS_BY: N_("the declarer can {often} duck every trick either way"),
    Event.OPEN_HAND_HOLDS: N_("the open hand shows no weak spot that either card could reach"),
    Event.OPEN_WEAK_SPOT: N_(
        "the open hand has a weak spot in {suit}, which can be attacked after either card"
    ),
    Event.DECLARER_IS_UNDER: N_(
        "the declarer has already ducked, so neither card can end the Null in this trick"
    ),
    Event.DECLARER_CAUGHT_ANYWAY: N_("the Null {often} fails either way"),
    Event.FAILS_IN_SUIT: N_("the Null {often} fails either way, and its weak spot is in {suit}"),
}
AIMS = {
    Aim.DRAWS_TRUMPS: N_("{card} draws trumps"),
    Aim.GETS_OFF_LEAD: N_("{card} gives up the lead without opening a side suit"),
    Aim.FORCES_THE_DECLARER: N_(
        "the declarer has no {suit}, and must trump {card} or lose the trick"
    ),
    Aim.FORCES_A_TRUMP: N_("{card} makes the other side spend a trump on a cheap card"),
    Aim.SURE_TRICK: N_("{card} is a sure trick"),
    Aim.SCORES_OR_FORCES: N_("{card} wins or forces out a trump"),
    Aim.RUNS_FROM_THE_TOP: N_("{card} starts a strong suit from the top"),
    Aim.CASHES: N_("{card} is high and will probably not be trumped yet"),
    Aim.PUTS_PARTNER_IN: N_("{card} probably gives partner the lead"),
    Aim.DRIVES_OUT_THE_ACE: N_("{card} tries to drive out the ace and set up the ten"),
    Aim.GAMBLES_ON_THE_ACE: N_("{card} is a gamble that partner holds the ace"),
    Aim.SETS_UP_THE_KING: N_("{card} drives out the ace and sets up the king"),
    Aim.UNDERLEADS_THE_ACE: N_("{card} saves the ace for later"),
    Aim.CLEARS_ITS_SUIT: N_(
        "{card} is the only one of its suit in the hand, so {suit} can be trumped later"
    ),
    Aim.RETURNS_THE_SUIT: N_("{card} returns partner's suit"),
    Aim.OPENS_THE_LONG_SUIT: N_(
        "{card} is from the long suit, where an opponent may soon have to trump"
    ),
    Aim.OFFERS_LITTLE: N_("{card} risks only a few points"),
    Aim.OFFERS_NOTHING: N_("{card} costs nothing"),
    Aim.TAKES: N_("{card} takes the trick"),
    Aim.TRIES_TO_TAKE: N_("{card} makes the last player go higher or lose the trick"),
    Aim.SUFFICES: N_("{card} is enough for this trick"),
    Aim.OVERTAKES: N_("{card} overtakes partner to get the lead"),
    Aim.OVERTAKES_FOR_THE_SEAT: N_(
        "{card} overtakes partner, which puts the declarer in the middle for the next trick"
    ),
    Aim.INVITES_POINTS: N_("{card} beats the declarer, so that partner can add points"),
    Aim.MAKES_THEM_LEAD: N_("{card} gives up a cheap trick, and makes the other side lead"),
    Aim.LETS_IT_GO: N_("{card} lets a cheap trick go"),
    Aim.THROWS_A_LOSER: N_("{card} is a bare loser, best thrown away"),
    Aim.STAKES_ITS_POINTS: N_(
        "{card} is a gamble for more points, which pays if the last player cannot beat it"
    ),
    Aim.SMEARS: N_("{card} gives partner points"),
    Aim.GAMBLES: N_("{card} gambles on partner taking the trick"),
    Aim.GOES_ANYWAY: N_("{card} would probably be lost later anyway, so it can go now"),
    Aim.RISKS_THE_TRICK: N_("{card} is the more dangerous card to keep, so it goes now"),
    Aim.MAKES_A_VOID: N_(
        "{card} is the only one of its suit, and afterwards high cards can be thrown on {suit}"
    ),
    Aim.ATTACKS_LOW: N_(
        "{card} has fewer cards below it, and so is harder for the declarer to duck"
    ),
    Aim.CANNOT_BE_DUCKED: N_(
        "nothing can go under {card}, so the declarer is caught unless partner has to go higher"
    ),
    Aim.LEAVES_THEM_ON_TOP: N_(
        "{card} stays under the declarer, who keeps the trick unless partner has to go higher"
    ),
    Aim.GOES_FIRST: N_("{card} goes first, so that the lower card is left for a later attack"),
    Aim.OPENS_A_SHORT_SUIT: N_(
        "{card} opens the shorter suit, which can soon be used for discarding"
    ),
    Aim.LETS_PARTNER_DISCARD: N_(
        "{card} is from a long suit, so partner is probably short and can soon discard"
    ),
    Aim.SPENDS_A_TRUMP: N_("{card} would draw nothing, as no trump is out"),
    Aim.WINS_ANY_TIME: N_("{card} is the top trump and wins at any time"),
    Aim.HELPS_TO_DRAW: N_("{card} would help the declarer to draw trumps"),
    Aim.RISKS_A_RUFF: N_("{card} runs the risk of being trumped"),
    Aim.RISKS_THE_TEN: N_("{card} could run into the ace"),
    Aim.AWAY_FROM_THE_ACE: N_("{card} would be a lead away from the ace"),
    Aim.BARES_THE_TEN: N_("{card} would leave the ten bare"),
    Aim.GIVES_UP_A_GUARD: N_("{card} would leave the king bare"),
    Aim.OFFERS_POINTS: N_("{card} would probably be captured"),
    Aim.TRUMPS: N_("{card} would use up a trump"),
    Aim.WASTES_A_TRUMP: N_("{card} would be wasted under a higher trump"),
    Aim.GIVES_POINTS: N_("{card} would give the other side points"),
    Aim.RISKS_POINTS: N_("{card} would risk points with an opponent still to play"),
    Aim.CAN_WAIT: N_("{card} can wait for a fatter trick"),
}
