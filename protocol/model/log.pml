/* Logs, statements, and the decisions that statements make final. */

#define NONE 9 /* no seat, or a height above all others */
#define Bit(i) (1 << (i))
#define Has(set, i) (((set) >> (i)) & 1)
#define Min(a, b) ((a) < (b) -> (a) : (b))
#define Max(a, b) ((a) > (b) -> (a) : (b))
#define ALL (Bit(SEATS) - 1)

/* The union of f(s, a, b) over all seats s. */
#if SEATS == 3
#define Union(f, a, b) (f(0, a, b) | f(1, a, b) | f(2, a, b))
#elif SEATS == 4
#define Union(f, a, b) (f(0, a, b) | f(1, a, b) | f(2, a, b) | f(3, a, b))
#else
#define Union(f, a, b) (f(0, a, b) | f(1, a, b) | f(2, a, b) | f(3, a, b) | f(4, a, b))
#endif

/* A decision. The two values of an entry are named for what they do to the cheat's score. */
#define BAD 1
#define GOOD 2
#define DROP 3
#define CALL 4 /* plus the seat that is called */
#define REDEAL (CALL + SEATS)
#define BACK (REDEAL + 1) /* plus the number of the deal's entries that stand */
#if BACKS
#define DECISIONS (BACK + STEPS - 2)
#elif REDEALS
#define DECISIONS REDEAL
#else
#define DECISIONS (REDEAL - 1)
#endif

/* A log is a number with one digit for each decision, so it is its own head. */
#if DECISIONS < 8
#define BITS 3
#define LOGS 4096
#define LOG short
#else
#define BITS 4
#define LOGS 65536
#define LOG int
#endif
#define Next(l, d) ((l) * Bit(BITS) + (d))
#define Up(l) ((l) >> BITS)
#define Last(l) ((l) & (Bit(BITS) - 1))
#define Cut(l, h) ((l) >> BITS * (height[l] - (h)))
#define Leads(a, l) (height[a] <= height[l] && Cut(l, height[a]) == (a))
#define Before(a, l) ((a) != (l) && Leads(a, l))
#define Part(a, b) (!Leads(a, b) && !Leads(b, a))

/* Those who have left are a number too: one octal digit for each, the first leaver highest. */
#define Then(list, s) ((list) * 8 + (s) + 1)

byte cheat = NONE;
LOG log[SEATS];
LOG said[SEATS * HEIGHTS]; /* the head that an honest seat's entry, ack or late is for, or 0 */
byte leave[SEATS] = NONE;  /* the height of an honest seat's leave */
#if BACKS || REDEALS
byte words[SEATS * HEIGHTS]; /* what an honest seat has consented to, at each head of its log */
#endif

#define HONEST (ALL & ~Bit(cheat))
#define CHEAT (ALL & Bit(cheat))
#define Said(s, h) said[(s) * HEIGHTS + (h)]
#define Words(s, h) words[(s) * HEIGHTS + (h)]
#define Word(d) Bit((d) - REDEAL)

/* What each log means. These tables are filled once, so they need not be part of the state. */
hidden byte size[8192]; /* of a set of seats, heights or decisions */
hidden byte height[LOGS], due[LOGS], seated[LOGS], voters[LOGS], players[LOGS];
hidden byte dropped[LOGS]; /* by the last decision */
hidden byte deals[LOGS];   /* scored */
hidden byte began[LOGS];   /* the height at which the current attempt at a deal began */
hidden byte step[LOGS];    /* its entries so far */
hidden byte worth[LOGS];   /* their values, as binary digits */
hidden short leavers[LOGS];
hidden short total[LOGS];  /* the cheat's points */
hidden byte reopened[LOGS]; /* whether the current attempt has had a take-back */

#define Over(l) (due[l] == NONE)

/* The cheat's points for a deal. Earlier entries weigh more, so it can be won before it ends. */
#define Points(w) (2 * (w) - Bit(STEPS) + 1)

/* The honest seats that have signed for decision d after log l, and whose leaves cover height h. */
#define Signs(s, l, d) ((Said(s, height[l]) == Next(l, d)) << (s))
#define Signers(l, d) Union(Signs, l, d)
#define Covers(s, h, unused) ((leave[s] <= (h)) << (s))
#define Leavers(h) Union(Covers, h, 0)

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
#define Callable(l, s) (Has(voters[l], s) && ((s) == cheat || leave[(s) % SEATS] <= height[l] + 1))

/* The log whose deal a take-back after log l undoes. */
#ifdef BACK_AFTER_SCORING
#define Undone(l) (deals[l] > deals[Up(l)] -> Up(l) : (l))
#else
#define Undone(l) (l)
#endif

/* Whether the redeal or take-back d makes sense after log l, and whose consent it needs. */
#define Possible(l, d) ((d) == REDEAL || (d) - BACK < step[Undone(l)])
#ifdef REDEAL_BY_THE_PLAYERS
#define Asked(l, d) players[l]
#else
#define Asked(l, d) ((d) == REDEAL -> seated[l] : players[Undone(l)])
#endif

/* The honest seats that have consented to d after log l. The cheat consents to anything. */
#ifdef CONSENT_SAVED_UP
#define Saved(s, l, d, h) (began[l] <= (h) && (h) <= height[l] \
    && (Words(s, (h) % HEIGHTS) & Word(d)) && Leads(Cut(l, h), log[s]))
#define Consents(s, l, d) \
    ((Saved(s, l, d, 0) || Saved(s, l, d, 1) || Saved(s, l, d, 2) || Saved(s, l, d, 3)) << (s))
#elif defined(CONSENT_TO_A_HEIGHT)
#define Consents(s, l, d) (((Words(s, height[l]) & Word(d)) != 0) << (s))
#else
#define Consents(s, l, d) (((Words(s, height[l]) & Word(d)) && Leads(l, log[s])) << (s))
#endif
#define Consenters(l, d) Union(Consents, l, d)

#ifdef TWO_CONSENTS_SUFFICE
#define Granted(l, d) (size[Asked(l, d) & (Consenters(l, d) | CHEAT)] >= 2)
#else
#define Granted(l, d) (!(Asked(l, d) & ~(Consenters(l, d) | CHEAT)))
#endif

#if BACKS || REDEALS
#define Cites(l, d) \
    ((d) < REDEAL -> Callable(l, ((d) - CALL) & 7) : Possible(l, d) && Granted(l, d))
#else
#define Cites(l, d) Callable(l, ((d) - CALL) & 7)
#endif
#define Valid(l, d) (!Over(l) && height[l] < HEIGHTS && ((d) < CALL || Cites(l, d)))

/* The cheat signs anything at any time, so each of its statements is there to be learnt. */
#define Provable(l, d) (Valid(l, d) \
    && Final(l, d, Signers(l, d) | CHEAT, Leavers(height[l]) | CHEAT))

/* The decisions that honest seats have applied after log l. Each has a stand to be had. */
#define Took(s, l, unused) (Before(l, log[s]) -> Bit(Last(Cut(log[s], height[l] + 1))) : 0)
#define Taken(l) Union(Took, l, 0)
#define Disputed(l) (size[Taken(l)] > 1)

hidden int t_log, t_up, t_d, t_seat, t_i, t_n;

inline tabulate() {
    for (t_i : 1 .. 8191) { size[t_i] = size[t_i / 2] + t_i % 2 }
    for (t_log : 0 .. Bit(BITS * HEIGHTS) - 1) {
        t_up = Up(t_log);
        t_d = Last(t_log);
        if
        :: t_log == 0 -> seated[0] = ALL
        :: else ->
            height[t_log] = height[t_up] + 1;
            dropped[t_log] = (t_d >= CALL && t_d < REDEAL -> t_d - CALL : NONE);
            dropped[t_log] = (t_d == DROP -> due[t_up] : dropped[t_log]);
            seated[t_log] = seated[t_up] & ~Bit(dropped[t_log]);
            leavers[t_log] = leavers[t_up];
            deals[t_log] = deals[t_up];
            total[t_log] = total[t_up];
            began[t_log] = began[t_up];
            step[t_log] = step[t_up];
            worth[t_log] = worth[t_up];
            reopened[t_log] = reopened[t_up];
            if
            :: dropped[t_log] != NONE -> leavers[t_log] = Then(leavers[t_up], dropped[t_log])
            :: t_d == REDEAL
            :: t_d >= BACK -> /* who is seated stays as it is */
                t_i = Undone(t_up);
                deals[t_log] = deals[t_i];
                total[t_log] = total[t_i];
                began[t_log] = began[t_i];
                step[t_log] = Min(t_d - BACK, step[t_i]);
                worth[t_log] = worth[t_i] >> (step[t_i] - step[t_log]);
                reopened[t_log] = 1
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
            :: step[t_log] == STEPS || Has(players[t_up], dropped[t_log]) || t_d == REDEAL ->
                began[t_log] = height[t_log];
                step[t_log] = 0;
                worth[t_log] = 0;
                reopened[t_log] = 0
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
