/* Orders of leaving and lucky numbers on a textbook Fenwick tree:
 * `fenwick N K`, `fenwick N round`, `fenwick N last_out` or `fenwick N lucky`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int size, top_bit;
static int *tree;

static int find(int rank) {
    int at = 0;
    for (int bit = top_bit; bit > 0; bit /= 2) {
        if (at + bit <= size && tree[at + bit] < rank) {
            at += bit;
            rank -= tree[at];
        }
    }
    return at + 1;
}

static int take(int rank) {
    const int label = find(rank);
    for (int at = label; at <= size; at += at & -at)
        tree[at]--;
    return label;
}

static void print_order(const char *rule) {
    const int by_round = strcmp(rule, "round") == 0, by_label = strcmp(rule, "last_out") == 0;
    long long step = by_round || by_label ? 1 : strtoll(rule, NULL, 10), at = 0;
    for (int alive = size; alive > 0; alive--) {
        at = (at + step - 1) % alive;
        const int label = take((int)at + 1);
        printf(alive > 1 ? "%d " : "%d\n", label);
        step = by_label ? label : step + by_round;
    }
}

static void print_lucky(void) {
    int alive = size;
    for (int round = 1, step = 2; step <= alive; step = ++round <= alive ? find(round) : alive + 1)
        for (int rank = alive / step * step; rank > 0; rank -= step, alive--)
            take(rank);
    for (int rank = 1; rank <= alive; rank++)
        printf(rank < alive ? "%d " : "%d\n", find(rank));
}

int main(int argc, char **argv) {
    if (argc != 3)
        return 2;
    size = (int)strtol(argv[1], NULL, 10);
    tree = calloc((size_t)size + 1, sizeof *tree);
    if (!tree)
        return 1;
    for (int at = 1; at <= size; at++)
        tree[at] = at & -at;
    for (top_bit = 1; top_bit <= size / 2;)
        top_bit *= 2;
    if (strcmp(argv[2], "lucky") == 0)
        print_lucky();
    else
        print_order(argv[2]);
    free(tree);
    return 0;
}
