/* Properties 5 to 7. In every state the judge gets the honest files, and with them, one at a
   time, each file that the cheat can assemble. */

hidden int forgeries, forgery[256]; /* the logs that the cheat can prove */
hidden int rich;                    /* whether its file has all the evidence, or the least */
hidden int c_i, c_d, c_s, c_h, c_log, c_up, c_by, c_tie, c_ties, c_at, c_from, c_held;

inline list_forgeries() {
    forgery[0] = 0;
    forgeries = 1;
    c_i = 0;
    do
    :: c_i == forgeries -> break
    :: else ->
        c_log = forgery[c_i];
        for (c_d : 1 .. DECISIONS) {
            /* Nobody gets through a shuffle and the bidding alone, but a take-back may leave
               only the cheat's part of the bidding to do. */
            if
            :: Provable(c_log, c_d) && (step[c_log] || reopened[c_log] || c_d > GOOD ||
                                        Signers(c_log, c_d) || Has(Taken(c_log), c_d)) ->
                forgery[forgeries] = Next(c_log, c_d);
                forgeries++;
                assert(forgeries < 256)
            :: else
            fi
        }
        c_i++
    od;
    skip
}

/* The heights that file f shows as agreed. A seat may hold leaves although there are votes. */
inline show_votes(f, all) {
    agreed[f] = 0;
    for (c_h : 0 .. height[file[f]] - 1) {
        c_up = Cut(file[f], c_h);
        c_d = Last(Cut(file[f], c_h + 1));
        c_by = Signers(c_up, c_d) | CHEAT;
        if
        :: all && c_d == DROP ->
            c_by = Final(c_up, DROP, c_by, (Leavers(c_h) | CHEAT) & voters[c_up])
        :: all && c_d != DROP -> c_by = Final(c_up, c_d, c_by, 0)
        :: else -> c_by = !Final(c_up, c_d, c_by & Bit(due[c_up]), Leavers(c_h) | CHEAT)
        fi;
        agreed[f] = agreed[f] | c_by << c_h
    }
    skip
}

/* Fills `common` for file f. */
inline compare(f) {
    for (c_s : 0 .. SEATS - 1) {
        c_h = Min(height[file[f]], height[file[c_s]]);
        do
        :: Cut(file[f], c_h) != Cut(file[c_s], c_h) -> c_h--
        :: else -> break
        od;
        common[f * 4 + c_s] = c_h;
        common[c_s * 4 + f] = c_h
    }
    skip
}

inline seal_honest_files(all) {
    for (c_i : 0 .. SEATS - 1) {
        c_log = log[c_i];
        file[c_i] = c_log;
        stands[c_i] = -1;
        ends[2 * c_i] = 0;
        ends[2 * c_i + 1] = 0;
        if
        :: Over(c_log) || closed[c_i] ->
            c_by = (closed[c_i] -> closed[c_i] : leavers[c_log]);
            ends[2 * c_i] = Result(c_log, deals[c_log], c_by, total[c_log])
        :: else
        fi;
        if
        :: fork[c_i] != NONE ->
            stands[c_i] = Cut(c_log, fork[c_i]);
            leavers_after_fork(c_log, fork[c_i]);
            ends[2 * c_i + 1] = Result(stands[c_i], deals[c_log], f_left, total[c_log])
        :: else
        fi;
        show_votes(c_i, all);
        compare(c_i)
    }
    skip
}

inline seal_forgery(l) {
    file[cheat] = l;
    show_votes(cheat, rich);
    compare(cheat);
    stands[cheat] = -1;
    shown = 0;
    for (c_h : 0 .. (rich -> height[l] : -1)) {
        c_up = Cut(l, c_h);
        stands[cheat] = (stands[cheat] < 0 && Disputed(c_up) -> c_up : stands[cheat]);
        for (c_s : 0 .. SEATS - 1) {
            if
            :: c_h < HEIGHTS && Said(c_s, c_h) && Up(Said(c_s, c_h)) == c_up -> shown = c_h
            :: else
            fi;
            shown = (ends[2 * c_s] && HeadOf(ends[2 * c_s]) == l -> height[l] : shown)
        }
    }
    skip
}

/* Property 6, for every set of these files. */
hidden int sheet[16], verdict[4];

inline check_sets() {
    for (given : 1 .. ALL) {
        /* Sets without the cheat's file are the same for each forgery. */
        for (backwards : 0 .. (Has(given, cheat) != (c_at < 0) -> size[given] > 1 : -1)) {
#ifdef RELEASE_2
            judge_as_release_2();
#else
            choose();
            settle();
            conclude(held);
#endif
            if
            :: backwards ->
                Require(6, verdict[0] == Result(v_head, v_deals, v_left, v_total) &&
                           verdict[1] == v_money && verdict[2] == 2 * v_ranked + v_confirmed)
            :: else ->
                sheet[given] = v_deals;
                verdict[0] = Result(v_head, v_deals, v_left, v_total);
                verdict[1] = v_money;
                verdict[2] = 2 * v_ranked + v_confirmed;
#ifdef RELEASE_2
                /* Only the fault that matters: the cheat's file against all the honest ones. */
                Require(6, given != ALL || v_deals >= sheet[HONEST])
#else
                for (c_s : 0 .. SEATS - 1) {
                    Require(6, v_deals >= sheet[given & ~Bit(c_s)] &&
                               (!Has(given, c_s) || v_deals >= deals[file[c_s]]))
                }
#endif
            fi
        }
    }
    skip
}

/* Property 7. Verdicts are kept by the height of the cheat's leave: the first row for the
   honest files alone, the second with the forgery. */
#define NO_LEAVE (HEIGHTS + 1)
#define ROW (HEIGHTS + 2)
hidden int money[2 * ROW], place[2 * ROW], ranked[2 * ROW];
hidden int open_at[2], on_leaving[2], c_row, c_money, c_place, goes_on;

/* The limit: the forgery goes on from an honest log, where no honest seat has got further. */
#if defined(LIMIT_ONLY_UNFINISHED)
#define Limit(l) (size[seated[l] & ~Leavers(height[l])] >= 3)
#elif defined(LIMIT_ONLY_ONE_HEIGHT)
#define Limit(l) (Up(file[cheat]) == (l))
#elif defined(LIMIT_WITHOUT_CONSENT)
#define Limit(l) (Last(Cut(file[cheat], height[l] + 1)) < REDEAL)
#else
#define Limit(l) 1
#endif
#define GoesOn(s) ((s) != cheat && Before(log[s], file[cheat]) && !Taken(log[s]) && Limit(log[s]))

inline check_gain() {
    c_row = (c_at >= 0);
    given = (c_row -> ALL : HONEST);
    backwards = 0;
    choose();
    settle();
    c_log = file[chosen];
    open_at[c_row] = (forked == NONE && !Over(c_log) -> height[c_log] : NO_LEAVE);
    on_leaving[c_row] = (open_at[c_row] == NO_LEAVE -> -99 : settled + Booking(c_log, cheat));
    for (c_from : 0 .. NO_LEAVE) {
        if
        :: c_from == 0 || (open_at[c_row] != NO_LEAVE && c_from <= open_at[c_row] + 1) ->
            conclude(c_from)
        :: else /* this leave changes nothing */
        fi;
        money[c_row * ROW + c_from] = v_money;
        place[c_row * ROW + c_from] = v_place;
        ranked[c_row * ROW + c_from] = v_ranked
    }
    goes_on = 0;
    for (c_s : 0 .. SEATS - 1) { goes_on = goes_on || GoesOn(c_s) }
    /* The honest files hold the cheat's leave for c_held, and the forgery the one for c_from.
       The cheat may have what they give it, and what a leave at the open height would give it.
       Within the limit it may also have these two on the longer log, but no backdated leave. */
    for (c_held : 0 .. (c_row -> Min(held, NO_LEAVE) : -1)) {
        c_money = -99;
        c_place = SEATS;
        for (c_i : 0 .. goes_on) {
            c_h = c_i * ROW + c_held;
            c_d = c_i * ROW + Min(c_held, open_at[c_i]);
            c_money = Max(c_money, Max(money[c_h], money[c_d]));
            c_money = Max(c_money, on_leaving[c_i]);
            c_place = Min(c_place, Min(place[c_h], place[c_d]))
        }
        for (c_from : 0 .. c_held) {
            Require(7, money[ROW + c_from] <= c_money);
            Require(7, place[ROW + c_from] >= c_place);
            Require(7, !(ranked[c_held] & ~ranked[ROW + c_from]))
        }
    }
    skip
}

/* Votes and heads matter only between branches with equally many deals, and the cheat's evidence
   only if logs part. So the other variants are tried only there. */
hidden byte was_tied[256];
hidden int parted, honest_tied;

inline check_files() {
    list_forgeries();
    for (c_tie : 0 .. 3) {
        flip = c_tie % 2;
        seal_honest_files(c_tie / 2);
        c_ties = 0;
        for (c_at : -1 .. forgeries - 1) { /* -1: no forgery */
            tied = 0;
            parted = 0;
            for (rich : 0 .. (c_tie == 0 || c_at < 0 || was_tied[c_at] -> parted : -1)) {
                if
                :: c_at >= 0 ->
                    seal_forgery(forgery[c_at]);
                    for (c_s : 0 .. SEATS - 1) {
                        for (c_i : 0 .. c_s - 1) { parted = parted || Part(file[c_s], file[c_i]) }
                    }
                :: else
                fi;
#if CHECKS(6)
                check_sets();
#endif
#if CHECKS(5) || CHECKS(7)
                check_gain();
#endif
                c_ties = c_ties || tied
            }
            if
            :: c_at < 0 -> honest_tied = tied
            :: c_at >= 0 && c_tie == 0 -> was_tied[c_at] = tied || honest_tied
            :: else
            fi
        }
        c_tie = (c_ties -> c_tie : 3)
    }
    skip
}
