/* What an honest seat does. It may learn any signed statement, and does so in the step that
   acts on it. It may also stop for good at any point: its file is then its state. */

short closed[SEATS];     /* the leavers, once uncalled leaves have ended the match for this seat */
byte fork[SEATS] = NONE; /* the height of the fork that two stands have shown it */
byte seeds[SEATS];       /* the attempts whose seed it has sent, by the height where they began */
byte held = NONE;        /* the lowest leave of the cheat's by which some seat has closed */
byte silent = NONE;      /* for property 9 */
byte mute;               /* whether that seat has fallen silent yet */

#define me _pid
#define MINE log[me]
#define NOW height[log[me]]
#define Playing(s) (!Over(log[s]) && !closed[s] && fork[s] == NONE)
#define AWAKE (Has(HONEST, me) && ready && !(me == silent && mute))

#ifdef ACK_AFTER_LATE
#define UNSIGNED (Said(me, NOW) == 0 || Last(Said(me, NOW)) == DROP)
#else
#define UNSIGNED (Said(me, NOW) == 0)
#endif
#define MAY_SIGN (UNSIGNED && leave[me] == NONE)

/* A timer may run out at any moment, unless delivery is fair. */
#define TIME_IS_UP (silent == NONE || (mute && due[MINE] == silent))

/* Only the judge tells the two values apart. Without it, one stands for both in an honest entry. */
#define WRITES_GOOD (checked[5] || checked[6] || checked[7])

inline sign(d) {
    Require(1, Said(me, NOW) == 0);
    Said(me, NOW) = Next(MINE, d)
}

inline send_seed() {
    seeds[me] = seeds[me] | Has(players[MINE], me) << began[MINE]
}

inline apply(d) {
    if
    :: began[Next(MINE, d)] > began[MINE] && d != REDEAL -> send_seed() /* scored, or abandoned */
    :: else
    fi;
    MINE = Next(MINE, d)
}

inline decide(d) {
    if
    :: d_step { /* write an entry, or say late */
        AWAKE && Playing(me) && Valid(MINE, d) && MAY_SIGN && (d != GOOD || WRITES_GOOD) &&
        (d == DROP -> Has(voters[MINE], me) && TIME_IS_UP : due[MINE] == me) ->
        sign(d)
    }
    :: d_step { /* ack an entry, which makes it final */
        AWAKE && Playing(me) && d != DROP && Valid(MINE, d) && MAY_SIGN &&
        Has(voters[MINE], me) && Has(Signers(MINE, d) | CHEAT, due[MINE]) ->
        sign(d);
        apply(d)
    }
    :: d_step { AWAKE && Playing(me) && Provable(MINE, d) -> apply(d) }
    fi
}

/* Consent to d at the present head. Consent that nobody could cite there is left out. Only the
   first seat to consent takes from the budget. */
inline wish(d, budget) {
    d_step {
        AWAKE && Playing(me) && !mute && NOW < HEIGHTS && Possible(MINE, d) &&
        Has(Asked(MINE, d), me) && !(Words(me, NOW) & Word(d)) &&
        (budget || Consenters(MINE, d)) ->
        budget = budget - !Consenters(MINE, d);
        Words(me, NOW) = Words(me, NOW) | Word(d)
    }
}

/* End the match by uncalled leaves, with the cheat's at height `from`. */
inline close(from) {
    d_step {
        AWAKE && may_end && Playing(me) && (from == NONE || (CHEAT && from <= NOW)) &&
        size[seated[MINE] & ~Leavers(NOW) & ~(from == NONE -> 0 : CHEAT)] < 3 ->
        may_end--;
        uncalled(MINE, from);
        closed[me] = u_left;
        held = Min(held, from);
#ifdef SEED_ON_UNCALLED_LEAVE
        send_seed()
#endif
    }
}

/* Learn two opposite stands at height h. Property 4 shows that they make a fork. */
inline see_fork(h) {
    d_step {
        AWAKE && may_end && fork[me] == NONE && h <= NOW && Disputed(Cut(MINE, h)) ->
        may_end--;
        if
        :: Playing(me) -> send_seed()
        :: else
        fi;
        fork[me] = h
    }
}

hidden int s_h;

active [SEATS] proctype seat() {
end:
    do
    :: decide(BAD)
    :: decide(GOOD)
    :: decide(DROP)
    :: decide(CALL + 0)
    :: decide(CALL + 1)
    :: decide(CALL + 2)
#if SEATS > 3
    :: decide(CALL + 3)
#endif
#if SEATS > 4
    :: decide(CALL + 4)
#endif
#if REDEALS
    :: wish(REDEAL, may_redeal)
    :: decide(REDEAL)
#endif
#if BACKS
    :: wish(BACK + 0, may_back)
    :: decide(BACK + 0)
#if STEPS > 2
    :: wish(BACK + 1, may_back)
    :: decide(BACK + 1)
#endif
#if STEPS > 3
    :: wish(BACK + 2, may_back)
    :: decide(BACK + 2)
#endif
#endif
    :: close(NONE)
    :: close(0)
    :: close(NOW)
    :: see_fork(0)
    :: see_fork(1)
    :: see_fork(2)
    :: see_fork(3)
    :: d_step { /* leave, for the height after the highest that it has signed */
        AWAKE && Playing(me) && Has(seated[MINE], me) && leave[me] == NONE && may_leave ->
        may_leave--;
        leave[me] = 0;
        for (s_h : 0 .. HEIGHTS - 1) { leave[me] = (Said(me, s_h) -> s_h + 1 : leave[me]) }
#ifdef LEAVE_AT_OPEN_HEIGHT
        leave[me] = NOW;
#endif
#ifdef SEED_WITH_LEAVE
        send_seed();
#endif
        skip
    }
    od
}
