/* Properties 1 to 4 and 8, checked in every state. */

hidden int a_s, a_t, a_h, a_log, a_d, a_e, a_final, a_seen, a_named, a_shared, a_culprit;
hidden int a_by[DECISIONS + 1], a_gone, by1, gone1, by2, gone2;

/* Step through the subsets of `all`, downwards. After the empty one comes -1. */
#define Smaller(set, all) set = (set == 0 -> -1 : (set - 1) & (all))
#define Lowest(set) (Has(set, 0) -> 0 : (Has(set, 1) -> 1 : (Has(set, 2) -> 2 : 4 - Has(set, 3))))

/* The culprits that any two certificates of a_d and a_e name, with NONE for "nobody". */
inline name_culprits() {
    a_named = 0;
    by1 = a_by[a_d];
    gone1 = a_gone;
    do
    :: by1 < 0 -> break
    :: else ->
        by2 = (!(by1 & gone1) && Final(a_log, a_d, by1, gone1) -> a_by[a_e] : -1);
        gone2 = a_gone;
        do
        :: by2 < 0 -> break
        :: else ->
            if
            :: !(by2 & gone2) && Final(a_log, a_e, by2, gone2) ->
                a_shared = (by1 & (by2 | gone2)) | (gone1 & by2);
                a_culprit = (Has(a_shared, due[a_log]) -> due[a_log] : Lowest(a_shared));
#ifdef BLAME_THE_DUE_SEAT
                a_culprit = due[a_log];
#endif
                a_named = a_named | Bit((a_shared -> a_culprit : NONE))
            :: else
            fi;
            Smaller(gone2, a_gone);
            if
            :: gone2 < 0 -> gone2 = a_gone; Smaller(by2, a_by[a_e])
            :: else
            fi
        od;
        Smaller(gone1, a_gone);
        if
        :: gone1 < 0 -> gone1 = a_gone; Smaller(by1, a_by[a_d])
        :: else
        fi
    od;
    skip
}

#define Applied(d) Has(Taken(a_log), d)

/* All that could be made final after a_log, whether or not anyone has applied it. */
inline check_height() {
    a_gone = (Leavers(a_h) | CHEAT) & seated[a_log];
    a_final = 0;
    for (a_d : 1 .. DECISIONS) {
        if
        :: Valid(a_log, a_d) ->
            a_by[a_d] = (Signers(a_log, a_d) | CHEAT) & seated[a_log];
            a_final = a_final | Final(a_log, a_d, a_by[a_d], a_gone) << a_d
        :: else
        fi
    }
    for (a_d : 1 .. DECISIONS) {
        if
        :: Has(a_final, a_d) ->
            a_t = dropped[Next(a_log, a_d)];
            Require(3, !Has(HONEST, a_t) || leave[a_t % SEATS] != NONE ||
                       (a_d == DROP && size[a_by[DROP] & voters[a_log]] >= 2));

            for (a_e : a_d + 1 .. DECISIONS) {
                if
                :: Has(a_final, a_e) ->
                    name_culprits();
                    Require(1, !(a_named & HONEST));
                    Require(2, !Has(a_named, NONE));
                    /* Those who applied them are not the culprit, so their stands count. */
                    Require(4, !(Applied(a_d) && Applied(a_e)) || a_named == CHEAT)
                :: else
                fi
            }

            /* An entry that the sender of a seed has not applied must not become final in that
               deal. The exception is a deal that goes on across a fork. */
            for (a_t : 0 .. SEATS - 1) {
                if
                :: (a_d <= GOOD || a_d >= BACK) && Has(seeds[a_t], began[a_log]) &&
                   Leads(Cut(a_log, began[a_log]), log[a_t]) &&
                   !Leads(Next(a_log, a_d), log[a_t]) ->
#ifdef NO_LIMIT_FOR_SEEDS
                    Require(8, !Applied(a_d) || step[Next(a_log, a_d)] == 0)
#else
                    Require(8, Part(Next(a_log, a_d), log[a_t]) || fork[a_t] != NONE)
#endif
                :: else
                fi
            }
        :: else
        fi
    }
    skip
}

inline check_agreement() {
    for (a_s : 0 .. SEATS - 1) {
        for (a_h : 0 .. Min(height[log[a_s]], HEIGHTS - 1)) {
            Require(1, !Said(a_s, a_h) || a_h < leave[a_s]);
            a_log = Cut(log[a_s], a_h);
            a_seen = 0;
            for (a_t : 0 .. a_s - 1) { a_seen = a_seen || Leads(a_log, log[a_t]) }
            if
            :: !a_seen && !Over(a_log) -> check_height()
            :: else
            fi
        }
    }
    skip
}
