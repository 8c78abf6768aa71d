/* Property 10, checked in every state, and the checks that a search reaches a take-back. */

hidden int k_s, k_t, k_h, k_log, k_next, k_asked;
hidden byte unreached;

/* This goes by what the decision does to the deal, and shares no rule with Valid. */
inline check_decision() {
    Require(10, deals[k_next] >= deals[k_log]);
    k_asked = 0;
    if
    :: dropped[k_next] == NONE && deals[k_next] == deals[k_log] ->
        k_asked = (step[k_next] < step[k_log] -> players[k_log] : 0);
        k_asked = (began[k_next] != began[k_log] -> seated[k_log] : k_asked)
    :: else
    fi;
    for (k_t : 0 .. SEATS - 1) {
        Require(10, !Has(k_asked & HONEST, k_t) ||
                    (Leads(k_log, log[k_t]) && (Words(k_t, k_h) & Word(Last(k_next)))))
    }
    skip
}

/* Each of these claims is false. A failure reads "assertion violated unreached". */
#if defined(REACH_REDEAL)
#define REACHED (Last(log[k_s]) == REDEAL)
#elif defined(REACH_SCORE_AFTER_BACK)
#define REACHED (reopened[Up(log[k_s])] && deals[log[k_s]] > deals[Up(log[k_s])])
#elif defined(REACH_FORK_AT_BACK)
#define REACHED (Last(log[k_s]) >= BACK && Disputed(Up(log[k_s])))
#else
#define REACHED false
#endif

inline check_consent() {
    for (k_s : 0 .. SEATS - 1) {
        for (k_h : 0 .. height[log[k_s]] - 1) {
            k_log = Cut(log[k_s], k_h);
            k_next = Cut(log[k_s], k_h + 1);
            check_decision()
        }
        unreached = !REACHED;
        assert(unreached)
    }
    skip
}
