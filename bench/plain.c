/* The baseline: the plain programme for classic dice, with three rolling rows.
 * Chance flows from (fighters, defenders) down to the ends, so it gives the whole distribution. */
#include <stdlib.h>
#include <string.h>
#if defined(__SSE__)
#include <xmmintrin.h>
#endif

/* round[a][d][loss]: the chance that a dice against d cost the attacker `loss`. */
double plain(int fighters, int defenders, const double round[4][3][3], double *won, double *lost) {
#if defined(__SSE__)
    /* Far tails underflow. Denormal arithmetic would slow the baseline unfairly. */
    unsigned mode = _mm_getcsr();
    _mm_setcsr(mode | 0x8040);
#endif
    size_t size = (fighters + 1) * sizeof(double);
    double *rows[3] = {calloc(1, size), calloc(1, size), calloc(1, size)};
    rows[0][fighters] = 1;
    for (int d = defenders; d > 0; d--) {
        int theirs = d < 2 ? d : 2;
        double *here = rows[0], *next = rows[1], *after = rows[2];
        int a = fighters;
        if (theirs == 2) {
            const double p0 = round[3][2][0], p1 = round[3][2][1], p2 = round[3][2][2];
            for (; a >= 3; a--) {
                double chance = here[a];
                after[a] += chance * p0;
                next[a - 1] += chance * p1;
                here[a - 2] += chance * p2;
            }
        }
        for (; a > 0; a--) {
            int ours = a < 3 ? a : 3, pairs = ours < theirs ? ours : theirs;
            for (int loss = 0; loss <= pairs; loss++)
                rows[pairs - loss][a - loss] += here[a] * round[ours][theirs][loss];
        }
        lost[d] = here[0];
        memset(here, 0, size);
        rows[0] = next, rows[1] = after, rows[2] = here;
    }
    double win = 0;
    for (int a = 1; a <= fighters; a++) win += won[a] = rows[0][a];
    for (int i = 0; i < 3; i++) free(rows[i]);
#if defined(__SSE__)
    _mm_setcsr(mode);
#endif
    return win;
}
