/* The judge. Files are numbered by their sealers. Properties 1, 2 and 4 show that any two
   certificates name the cheat, so the judge does not work the culprit out again. */

hidden int given;      /* the set of files */
hidden int file[4];    /* each one's log */
hidden int agreed[4];  /* the heights that it shows with two statements that are not leaves */
hidden int stands[4];  /* the log after which it has two opposite stands, or -1 */
hidden int shown;      /* the cheat's file shows an honest seat to have applied this much of it */
hidden int flip;       /* heads are hashes, so either of two may be the greater */
hidden int backwards;  /* the order in which the files are read */

hidden int common[16]; /* for each two files, how many decisions they share */

hidden int chosen, forked, branches, settled;
hidden int tied; /* set when the scored deals do not decide between two logs */
hidden int v_deals, v_head, v_left, v_total, v_money, v_place, v_finished, v_confirmed, v_ranked;

hidden int j_i, j_f, j_g, j_h, j_n, j_key, j_best, j_ok, j_log, j_up, j_seat, j_gone;
hidden int j_money[DEALS + 1], j_worst[DEALS + 1], j_row[DEALS + 1], j_scored[DEALS + 1];

/* A finished match: its head, scored deals, leavers and the cheat's total. There are at most
   two deals and three leavers, so it fits into 31 bits. */
#define Result(head, n, list, points) \
    (((((points) + 15) * 3 + (n)) * 320 + (list)) * LOGS + (head))
#define HeadOf(result) ((result) % LOGS)
hidden int ends[8]; /* each honest seat's End before a fork and after it, or 0 */

/* Whether the last decision of log l drops an honest seat that has no covering leave. */
#define ByLates(l) \
    (Last(l) == DROP && dropped[l] != cheat && leave[dropped[l] % SEATS] >= height[l])

/* What a deal that `leaver` abandons after log l is worth to the cheat. Nothing is booked before
   its first entry, which stands for the bidding. The open steps go against the leaver, and the
   one point less is for the matadors, which are the fewest possible. */
#define Open(l) (STEPS - step[l])
#define Booking(l, leaver) (step[l] && Has(players[l], cheat) && Has(players[l], leaver) \
    -> ((leaver) == cheat -> Points(worth[l] << Open(l)) \
                          : Points(((worth[l] + 1) << Open(l)) - 1) - 1) : 0)

/* The leavers of log l after a fork at height `at`. */
hidden int f_left, f_h, f_log;

inline leavers_after_fork(l, at) {
#ifdef CULPRIT_ADDED_LAST
    f_left = 0;
#else
    f_left = Then(0, cheat);
#endif
    for (f_h : 1 .. height[l]) {
        f_log = Cut(l, f_h);
        if
        :: dropped[f_log] == NONE || (f_h > at && ByLates(f_log))
#ifndef CULPRIT_ADDED_LAST
        :: dropped[f_log] == cheat
#endif
        :: else -> f_left = Then(f_left, dropped[f_log])
        fi
    }
#ifdef CULPRIT_ADDED_LAST
    f_left = (Has(seated[l], cheat) -> Then(f_left, cheat) : f_left);
#endif
    skip
}

#ifdef FIRST_FILE_WINS
#define Head(l) 0
#else
#define Head(l) (flip -> LOGS - 1 - (l) : (l))
#endif

/* Sets `chosen`, `forked`, and the `branches` that count. */
inline choose() {
    j_best = -1;
    for (j_i : 0 .. SEATS - 1) {
        j_f = (backwards -> SEATS - 1 - j_i : j_i);
        j_log = file[j_f];
        j_ok = Has(given, j_f);
        j_n = 0;
        for (j_g : 0 .. SEATS - 1) {
            if
            :: j_ok && Has(given, j_g) ->
                j_ok = !Before(j_log, file[j_g]);
                j_n = j_n | (agreed[j_g] & (Bit(common[j_f * 4 + j_g]) - 1))
            :: else
            fi
        }
        j_key = (deals[j_log] * 8 + size[j_n]) * LOGS + Head(j_log);
        tied = tied || (j_ok && j_best >= 0 && j_log != file[chosen] &&
                        deals[j_log] == deals[file[chosen]]);
        if
        :: j_ok && j_key > j_best -> j_best = j_key; chosen = j_f
        :: else
        fi
    }
    forked = NONE;
    branches = Bit(chosen);
    for (j_f : 0 .. SEATS - 1) {
        j_h = common[j_f * 4 + chosen];
        if
        :: Has(given, j_f) && j_h < height[file[j_f]] && (j_f != cheat || shown > j_h) ->
            forked = Min(forked, j_h);
            branches = branches | Bit(j_f)
        :: else
        fi;
        if
        :: Has(given, j_f) && stands[j_f] >= 0 && Leads(stands[j_f], file[chosen]) ->
            forked = Min(forked, height[stands[j_f]])
        :: else
        fi
    }
    for (j_f : 0 .. SEATS - 1) {
        for (j_g : 0 .. SEATS - 1) {
            if
            :: Has(branches, j_g) && Before(file[j_f], file[j_g]) ->
                branches = branches & ~Bit(j_f)
            :: else
            fi
        }
    }
    skip
}

/* Sets the score sheet and the money, deal by deal, from the branch worst for the culprit. */
inline settle() {
    for (j_n : 0 .. DEALS) { j_worst[j_n] = 99; j_row[j_n] = 99; j_scored[j_n] = 99 }
    for (j_f : 0 .. SEATS - 1) {
        if
        :: Has(branches, j_f) ->
            for (j_n : 0 .. DEALS) { j_money[j_n] = 0 }
            for (j_h : 1 .. height[file[j_f]]) {
                j_log = Cut(file[j_f], j_h);
                j_up = Up(j_log);
                j_n = deals[j_up];
                j_seat = (j_h > forked && ByLates(j_log) -> cheat : dropped[j_log]);
                j_money[j_n] = j_money[j_n] + Booking(j_up, j_seat) + total[j_log] - total[j_up];
                if
                :: deals[j_log] > j_n ->
                    j_row[j_n] = Min(j_row[j_n], total[j_log] - total[j_up]);
                    j_scored[j_n] = Min(j_scored[j_n], j_money[j_n])
                :: else
                fi
            }
            j_log = file[j_f];
            j_n = deals[j_log];
            j_money[j_n] = j_money[j_n] + (forked != NONE -> Booking(j_log, cheat) : 0);
            for (j_n : 0 .. deals[j_log]) { j_worst[j_n] = Min(j_worst[j_n], j_money[j_n]) }
        :: else
        fi
    }
    j_log = file[chosen];
    v_deals = 0;
    v_total = 0;
    settled = 0;
    for (j_n : 0 .. DEALS) {
        if
        :: j_row[j_n] != 99 ->
            v_deals++;
            v_total = v_total + j_row[j_n];
#ifdef SCORED_BEATS_BOOKED
            j_worst[j_n] = j_scored[j_n];
#endif
        :: else
        fi;
        settled = settled + (j_worst[j_n] == 99 -> 0 : j_worst[j_n])
    }
#ifdef FORK_CUTS_THE_SHEET
    v_deals = (forked == NONE -> v_deals : deals[Cut(j_log, forked)]);
#endif
    skip
}

/* The rest of the verdict, if the lowest leave of the cheat's in the files is at `from`. */
inline conclude(from) {
    j_log = file[chosen];
    v_head = j_log;
    v_left = leavers[j_log];
    v_money = settled;
    v_finished = 1;
    if
    :: forked != NONE ->
        v_head = Cut(j_log, forked);
        leavers_after_fork(j_log, forked);
        v_left = f_left
    :: forked == NONE && !Over(j_log) ->
        uncalled(j_log, from);
        v_finished = u_ends;
        v_left = (u_ends -> u_left : v_left);
        v_money = v_money + (u_ends -> Booking(j_log, u_leaver) : 0)
    :: else
    fi;

    /* A stayer is first or last of the stayers. An unfinished match gives no better place than
       the last. */
    j_gone = 0;
    j_n = 0;
    j_i = v_left;
    do
    :: j_i == 0 -> break
    :: else ->
        j_gone = j_gone | Bit(j_i % 8 - 1);
        j_n = (j_i % 8 - 1 == cheat -> 0 : j_n + 1); /* in the end, those who left before it */
        j_i = j_i / 8
    od;
    v_place = (!v_finished -> SEATS : (v_total > 0 && !Has(j_gone, cheat) -> 1 : SEATS - j_n));

    /* The cheat signs whichever End it likes. v_ranked is the set of judges who rank the match:
       one for each honest seat as the owner, and one whose owner did not play. */
    j_key = Result(v_head, v_deals, v_left, v_total);
    j_ok = 0;
    j_n = CHEAT;
    v_ranked = 0;
    for (j_i : 0 .. 2 * SEATS - 1) {
        if
        :: ends[j_i] ->
            j_ok = j_ok | (ends[j_i] == j_key) << j_i / 2;
            for (j_f : 0 .. SEATS - 1) {
                if
                :: Has(given, j_f) && Leads(HeadOf(ends[j_i]), file[j_f]) ->
                    v_ranked = v_ranked | Bit(j_i / 2);
                    j_n = j_n | (seated[HeadOf(ends[j_i])] & Bit(j_i / 2))
                :: else
                fi
            }
        :: else
        fi
    }
#ifdef RANKED_BY_STAYERS
    j_n = j_n & ~j_gone;
#endif
    v_ranked = v_finished * (size[j_n] >= 2 -> HONEST | Bit(SEATS) : v_ranked);
#ifdef LEAVERS_CONFIRM
    v_confirmed = v_finished && size[j_ok | CHEAT] >= 2;
#else
    v_confirmed = v_finished && size[(j_ok | CHEAT) & ~j_gone] >= 2;
#endif
    Require(5, !v_confirmed || (j_ok & HONEST & ~j_gone))
}

#ifdef RELEASE_2
/* Release 2 judges each file alone and takes the greatest. Only the scored deals are worked out. */
inline judge_as_release_2() {
    j_best = -1;
    for (j_f : 0 .. SEATS - 1) {
        j_log = file[j_f];
        j_n = deals[j_log];
        j_ok = 0;
        if
        :: stands[j_f] >= 0 ->
            for (j_i : 0 .. height[j_log] - height[stands[j_f]] - 1) {
                j_up = j_log >> BITS * j_i;
                j_n = (ByLates(j_up) -> deals[Up(j_up)] : j_n)
            }
            j_n = (height[j_log] <= height[stands[j_f]] + 1 -> deals[stands[j_f]] : j_n)
        :: else ->
            for (j_i : 0 .. SEATS - 1) {
                j_ok = j_ok || (ends[2 * j_i] && HeadOf(ends[2 * j_i]) == j_log)
            }
        fi;
        j_key = ((stands[j_f] >= 0) * 2 + j_ok) * 8 + size[agreed[j_f]];
        j_key = ((j_key * 2 + Over(j_log)) * 4 + j_n) * LOGS + Head(j_log);
        if
        :: Has(given, j_f) && j_key > j_best -> j_best = j_key; v_deals = j_n
        :: else
        fi
    }
    skip
}
#endif
