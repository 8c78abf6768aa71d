/* The agreement and the judge of protocol 3. README.md says how to run this. */

#ifndef SEATS
#define SEATS 3
#endif
#ifndef HEIGHTS
#define HEIGHTS 3 /* at most 4 */
#endif
#ifndef DEALS
#define DEALS 1 /* in a match */
#endif
#ifndef STEPS
#define STEPS 2 /* entries in a deal */
#endif
#ifndef LEAVES
#define LEAVES SEATS /* how many honest seats may leave */
#endif
#ifndef ENDINGS
#define ENDINGS (2 * SEATS) /* how often, in all, a seat may end by uncalled leaves or see a fork */
#endif
#ifndef BACKS
#define BACKS 0 /* how many take-backs, each from one head to one position, may get consent */
#endif
#ifndef REDEALS
#define REDEALS 0 /* the same for redeals */
#endif
#ifndef PROPERTIES
#define PROPERTIES 12345678 /* as digits; 9 needs a run of its own, and 10 is always checked */
#endif

#define DIGIT(n, unit) (PROPERTIES / (unit) % 10 == (n))
#define CHECKS(n) (DIGIT(n, 1) || DIGIT(n, 10) || DIGIT(n, 100) || DIGIT(n, 1000) \
    || DIGIT(n, 10000) || DIGIT(n, 100000) || DIGIT(n, 1000000) || DIGIT(n, 10000000))

/* A failure reads "assertion violated property[n]". */
hidden byte property[11], checked[11];
#define Require(n, claim) property[n] = !checked[n] || (claim); assert(property[n])

#if SEATS < 3 || SEATS > 5 || HEIGHTS > 4 || STEPS < 2 || DEALS * STEPS > 4
#error "a log or a result would not fit into its number"
#endif
#if SEATS > 4 && (CHECKS(5) || CHECKS(6) || CHECKS(7))
#error "the judge takes at most four files"
#endif

bit ready;
byte may_leave = LEAVES, may_end = ENDINGS, may_back = BACKS, may_redeal = REDEALS;

#include "log.pml"
#include "seats.pml"
#include "agreement.pml"
#include "judge.pml"
#include "files.pml"
#include "consent.pml"

/* To show that a fault does not need an honest log that is unfinished. */
#ifdef ONLY_FINISHED
#define Unfinished(s, l, d) (Has(HONEST, s) && !Over(log[s]) && !closed[s])
#define JUDGED !Union(Unfinished, 0, 0)
#else
#define JUDGED true
#endif

active proctype observer() {
    atomic {
        if
        :: cheat = 0
        :: cheat = 1
        :: cheat = 2
        :: SEATS > 3 -> cheat = 3
        :: SEATS > 4 -> cheat = 4
        fi;
        /* The tables depend on the cheat. A depth-first search is done with one before the next. */
        d_step {
#if CHECKS(9)
            silent = cheat;
            cheat = NONE;
#endif
            for (t_i : 1 .. 9) { checked[t_i] = CHECKS(t_i) }
            checked[10] = 1;
            tabulate();
            ready = 1
        }
    }
#if CHECKS(9)
    /* Leaving, consenting and falling silent are choices, so none may keep the match going.
       No step can be repeated, so a fair run is one that goes on until nothing is left to do. */
    mute = 1;
    may_leave = 0;
    timeout;
    d_step {
        for (t_i : 0 .. SEATS - 1) { Require(9, t_i == silent || !Playing(t_i)) }
#if BACKS || REDEALS
        check_consent();
#endif
        skip
    }
#else
    /* These steps change nothing, so the search takes each of them once in every state. */
end:
    do
#if CHECKS(1) || CHECKS(2) || CHECKS(3) || CHECKS(4) || CHECKS(8)
    :: d_step { ready -> check_agreement() }
#endif
#if CHECKS(5) || CHECKS(6) || CHECKS(7)
    :: d_step { JUDGED -> check_files() }
#endif
#if BACKS || REDEALS
    :: d_step { ready -> check_consent() }
#endif
    od
#endif
}
