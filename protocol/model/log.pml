/* Logs, statements, and the decisions that statements make final. */

#define NONE 9 /* no seat, or a height above all others */
#define Bit(i) (1 << (i))
#define Has(set, i) (((set) >> (i)) & 1)
#define Min(a, b) ((a) < (b) -> (a) : (b))
#define Max(a, b) ((a) > (b) -> (a) : (b))
#define ALL (Bit(SEATS) - 1)

/* A decision. The two values of an entry are named for what they do to the cheat's score. */
#define BAD 1
#define GOOD 2
#define DROP 3
#define CALL 4 /* plus the seat that is called */

/* A log is a number with one octal digit for each decision, so it is its own head. */
#define LOGS 4096
#define Next(l, d) ((l) * 8 + (d))
#define Cut(l, h) ((l) >> 3 * (height[l] - (h)))
#define Leads(a, l) (height[a] <= height[l] && Cut(l, height[a]) == (a))
#define Before(a, l) ((a) != (l) && Leads(a, l))
#define Part(a, b) (!Leads(a, b) && !Leads(b, a))

/* Those who have left are a number too: one octal digit for each, the first leaver highest. */
#define Then(list, s) ((list) * 8 + (s) + 1)

byte cheat = NONE;
short log[4];
short said[4 * HEIGHTS]; /* the head that an honest seat's entry, ack or late is for, or 0 */
byte leave[4] = NONE;    /* the height of an honest seat's leave */

#define HONEST (ALL & ~Bit(cheat))
#define CHEAT (ALL & Bit(cheat))
#define Said(s, h) said[(s) * HEIGHTS + (h)]

/* What each log means. These tables are filled once, so they need not be part of the state. */
hidden byte size[256];
hidden byte height[LOGS], due[LOGS], seated[LOGS], voters[LOGS], players[LOGS];
hidden byte dropped[LOGS]; /* by the last decision */
hidden byte deals[LOGS];   /* scored */
hidden byte began[LOGS];   /* the height at which the current attempt at a deal began */
hidden byte step[LOGS];    /* its entries so far */
hidden byte worth[LOGS];   /* their values, as binary digits */
hidden short leavers[LOGS];
hidden short total[LOGS];  /* the cheat's points */

#define Over(l) (due[l] == NONE)

/* The cheat's points for a deal. Earlier entries weigh more, so it can be won before it ends. */
#define Points(w) (2 * (w) - Bit(STEPS) + 1)

/* The honest seats that have signed for decision d after log l, and whose leaves cover height h. */
#define Signs(s, l, d) ((Said(s, height[l]) == Next(l, d)) << (s))
#define Signers(l, d) (Signs(0, l, d) | Signs(1, l, d) | Signs(2, l, d) | Signs(3, l, d))
#define Covers(s, h) ((leave[s] <= (h)) << (s))
#define Leavers(h) (Covers(0, h) | Covers(1, h) | Covers(2, h) | Covers(3, h))

#if defined(ALWAYS_A_SPARE)
#define Spare(l) 1
#elif defined(NEVER_A_SPARE)
#define Spare(l) 0
#else
#define Spare(l) (size[voters[l]] - 2)
#endif

#ifdef TWO_LATES_SUFFICE
#define Unheard(l, by, gone) 0
#else
#define Unheard(l, by, gone) (voters[l] & ~((by) | (gone)))
#endif

/* Whether the entry, acks or lates of the seats `by` and the leaves of `gone` make d final. */
#define Final(l, d, by, gone) ((d) == DROP \
    -> (Has(gone, due[l]) || (!Unheard(l, by, gone) && size[voters[l] & ~(by)] <= Spare(l))) \
    : (Has(by, due[l]) && ((voters[l] & (by)) || size[voters[l] & (gone)] > Spare(l))))

/* A call needs a leave or a double signature, and the cheat can supply either. */
#define Callable(l, s) (Has(voters[l], s) && ((s) == cheat || leave[(s) & 3] <= height[l] + 1))
#define Valid(l, d) (!Over(l) && height[l] < HEIGHTS && ((d) < CALL || Callable(l, (d) & 3)))

/* The cheat signs anything at any time, so each of its statements is there to be learnt. */
#define Provable(l, d) (Valid(l, d) \
    && Final(l, d, Signers(l, d) | CHEAT, Leavers(height[l]) | CHEAT))

/* The decisions that honest seats have applied after log l. Each has a stand to be had. */
#define Took(s, l) (Before(l, log[s]) -> Bit(Cut(log[s], height[l] + 1) & 7) : 0)
#define Taken(l) (Took(0, l) | Took(1, l) | Took(2, l) | Took(3, l))
#define Disputed(l) (size[Taken(l)] > 1)

hidden int t_log, t_up, t_d, t_seat, t_i, t_n;

inline tabulate() {
    for (t_i : 1 .. 255) { size[t_i] = size[t_i / 2] + t_i % 2 }
    for (t_log : 0 .. Bit(3 * HEIGHTS) - 1) {
        t_up = t_log / 8;
        t_d = t_log % 8;
        if
        :: t_log == 0 -> seated[0] = ALL
        :: else ->
            height[t_log] = height[t_up] + 1;
            dropped[t_log] = (t_d == DROP -> due[t_up] : (t_d >= CALL -> t_d - CALL : NONE));
            seated[t_log] = seated[t_up] & ~Bit(dropped[t_log]);
            leavers[t_log] = leavers[t_up];
            deals[t_log] = deals[t_up];
            total[t_log] = total[t_up];
            began[t_log] = began[t_up];
            step[t_log] = step[t_up];
            worth[t_log] = worth[t_up];
            if
            :: dropped[t_log] != NONE -> leavers[t_log] = Then(leavers[t_up], dropped[t_log])
            :: else ->
                step[t_log]++;
                worth[t_log] = 2 * worth[t_up] + (t_d == GOOD)
            fi;
            if
            :: step[t_log] == STEPS ->
                deals[t_log]++;
                total[t_log] = total[t_up] + Has(players[t_up], cheat) * Points(worth[t_log])
            :: else
            fi;
            if
            :: step[t_log] == STEPS || Has(players[t_up], dropped[t_log]) ->
                began[t_log] = height[t_log];
                step[t_log] = 0;
                worth[t_log] = 0
            :: else
            fi
        fi;
        /* The first three after the dealer play, and are due in turn. */
        due[t_log] = NONE;
        players[t_log] = 0;
        t_n = 0;
        for (t_i : 0 .. SEATS - 1) {
            t_seat = (deals[t_log] + t_i) % SEATS;
            if
            :: Has(seated[t_log], t_seat) && t_n < 3 ->
                players[t_log] = players[t_log] | Bit(t_seat);
                due[t_log] = (t_n == step[t_log] % 3 -> t_seat : due[t_log]);
                t_n++
            :: else
            fi
        }
        due[t_log] = (t_n < 3 || deals[t_log] >= DEALS -> NONE : due[t_log]);
        voters[t_log] = seated[t_log] & ~Bit(due[t_log])
    }
    skip
}

/* Uncalled leaves, with the cheat's at height `from`. If they end the match, u_ends is set,
   u_left is the whole list of leavers, and u_leaver is the one who abandoned the deal. */
hidden int u_ends, u_left, u_leaver, u_seated, u_h, u_s;

inline uncalled(l, from) {
    u_left = leavers[l];
    u_seated = seated[l];
    u_leaver = NONE;
    for (u_h : 0 .. height[l]) {
        for (u_s : 0 .. SEATS - 1) {
            if
            :: (u_s == cheat -> from : leave[u_s]) == u_h &&
               Has(u_seated, u_s) && size[u_seated] >= 3 ->
                u_seated = u_seated & ~Bit(u_s);
                u_left = Then(u_left, u_s);
                u_leaver = (u_leaver == NONE && Has(players[l], u_s) -> u_s : u_leaver)
            :: else
            fi
        }
    }
    u_ends = !Over(l) && size[u_seated] < 3
}
