"""The codes behind the names that tables show."""

import re


def _codes(listed: str) -> dict[str, int]:
    return {name: int(code) for name, code in re.findall(r"(\w+) (\d+)", listed)}


def or_numbers(codes: dict[str, int]) -> dict[str, int]:
    return codes | {str(code): code for code in codes.values()}


PERIODS = _codes("""
    FirstHalf 1, SecondHalf 2, FirstPeriodOfExtraTime 3, SecondPeriodOfExtraTime 4, PenaltyShootout 5,
    PostGame 14, PreMatch 16
""")
OUTCOMES = _codes("Successful 1, Unsuccessful 0, True 1, False 0")
CARDS = _codes("Yellow 31, SecondYellow 32, Red 33, False 0")
TYPES = _codes("""
    Pass 1, OffsidePass 2, TakeOn 3, Foul 4, CornerAwarded 6, Tackle 7, Interception 8, Turnover 9, Save 10,
    Claim 11, Clearance 12, MissedShots 13, ShotOnPost 14, SavedShot 15, Goal 16, Card 17, SubstitutionOff 18,
    SubstitutionOn 19, End 30, Start 32, FormationSet 34, FormationChange 40, Punch 41, GoodSkill 42, Aerial 44,
    Challenge 45, BallRecovery 49, Dispossessed 50, Error 51, KeeperPickup 52, CrossNotClaimed 53, Smother 54,
    OffsideProvoked 55, ShieldBallOpp 56, PenaltyFaced 58, KeeperSweeper 59, ChanceMissed 60, BallTouch 61,
    BlockedPass 74, OffsideGiven 10000
""")
# Not those that only repeat where an event was, or what came next.
QUALIFIERS = _codes("""
    Longball 1, Cross 2, HeadPass 3, Throughball 4, FreekickTaken 5, CornerTaken 6, PlayerCaughtOffside 7,
    GoalDisallowed 8, Penalty 9, Foul 13, LastMan 14, Head 15, RightFoot 20, OtherBodyPart 21, RegularPlay 22,
    FastBreak 23, SetPiece 24, FromCorner 25, DirectFreekick 26, OwnGoal 28, Assisted 29, InvolvedPlayers 30,
    Yellow 31, SecondYellow 32, Red 33, JerseyNumber 59, LeftFoot 72, Blocked 82, HighClaim 88, OneOnOne 89,
    OutfielderBlock 94, SixYardBlock 100, SavedOffline 101, GoalMouthY 102, GoalMouthZ 103, ThrowIn 107,
    Volley 108, KeeperThrow 123,
    GoalKick 124, TeamFormation 130, TeamPlayerFormation 131, PassEndX 140, PassEndY 141, BlockedX 146,
    BlockedY 147, IntentionalAssist 154, Chipped 155, LayOff 156, ThrowinSetPiece 160, LeadingToAttempt 169,
    LeadingToGoal 170, ParriedSafe 173, ParriedDanger 174, Collected 177, DivingSave 179, Hands 182, Feet 183,
    BlockedCross 185, KeeperMissed 186, KeeperSaved 187, KeeperWentWide 188, FromShotOffTarget 190, OverRun 211,
    BigChance 214, IndividualPlay 215, IndirectFreekickTaken 241, AerialFoul 264, Defensive 285, Offensive 286,
    FirstTouch 328, VoidYellowCard 11114
""")
