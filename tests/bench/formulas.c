/* What someone who had derived the formulas would write:
 * `formulas josephus-table N K`, `formulas emperor-table N` or `formulas survivor N K`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_josephus_table(long long most, long long k) {
    for (long long n = 1, at = 0; n <= most; n++) {
        at = (at + k) % n;
        printf("%lld\t%lld\n", n, at + 1);
    }
}

static void print_emperor_table(long long most) {
    for (long long n = 1; n <= most; n++) {
        long long low = 1, high = n;
        while (high - low + 1 >= 3) {
            low++;
            high--;
            if (high - low + 1 >= 2)
                low += (high - low + 2) / 2;
        }
        printf(low < high ? "%lld\t%lld %lld\n" : "%lld\t%lld\n", n, low, high);
    }
}

/* The recurrence, taking all the steps that do not wrap at once. */
static void print_survivor(long long n, long long k) {
    long long at = 0;
    for (long long size = 1; size < n;) {
        long long steps = (size - at - 1) / (k - 1);
        if (steps == 0) {
            at = (at + k) % ++size;
        } else {
            steps = steps < n - size ? steps : n - size;
            at += steps * k;
            size += steps;
        }
    }
    printf("%lld\n", at + 1);
}

int main(int argc, char **argv) {
    if (argc < 3)
        return 2;
    const long long n = strtoll(argv[2], NULL, 10), k = argc > 3 ? strtoll(argv[3], NULL, 10) : 2;
    if (strcmp(argv[1], "josephus-table") == 0)
        print_josephus_table(n, k);
    else if (strcmp(argv[1], "emperor-table") == 0)
        print_emperor_table(n);
    else
        print_survivor(n, k);
    return 0;
}
