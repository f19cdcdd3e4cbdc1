/* Usage: wandering N. Each seat's chance in the wandering Josephus with p = 1/2, by the recurrence.
 * Places count from the holder, the way that he faces. */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    const size_t n = count == 2 ? strtoul(arguments[1], NULL, 10) : 0;
    double *const both = n > 0 ? calloc(2 * n, sizeof *both) : NULL;
    if (!both)
        return 2;
    double *fewer = both, *now = both + n;
    fewer[0] = 1;
    for (size_t alive = 2; alive <= n; alive++) {
        now[0] = fewer[alive - 2];
        for (size_t place = 1; place < alive; place++)
            now[place] = ((place > 1 ? fewer[place - 2] : 0) +
                          (place < alive - 1 ? fewer[alive - 2 - place] : 0)) /
                         2;
        double *const spare = fewer;
        fewer = now;
        now = spare;
    }
    for (size_t place = 0; place < n; place++)
        printf("%.6f%c", fewer[place], place + 1 < n ? ' ' : '\n');
    free(both);
    return 0;
}
