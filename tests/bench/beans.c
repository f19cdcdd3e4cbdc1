/* The bean game among spiteful players, by brute force: `beans PLAYERS BEANS hidden|all`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PLAYERS = 8, MOST_BEANS = 128 };

typedef struct {
    int take[MOST_PLAYERS];
} Play;

typedef struct {
    long long lives, spite;
} Score;

static int players;
static int policy[MOST_PLAYERS][MOST_BEANS]; /* by player and beans left */
static Score totals[MOST_BEANS][MOST_BEANS]; /* by beans left and take */

static Score judge(const Play *play, int me) {
    int least = play->take[0], most = least, alive = 0;
    for (int p = 1; p < players; p++) {
        least = play->take[p] < least ? play->take[p] : least;
        most = play->take[p] > most ? play->take[p] : most;
    }
    for (int p = 0; p < players; p++)
        alive += play->take[p] != least && play->take[p] != most;
    return (Score){play->take[me] != least && play->take[me] != most, -alive};
}

static int beats(Score a, Score b) {
    return a.lives != b.lives ? a.lives > b.lives : a.spite > b.spite;
}

static int most_take(int p, int left) {
    return left - (players - 1 - p);
}

static Play solve_seeing_all(Play play, int p, int left) {
    Play best = play;
    Score top = {-1, 0};
    for (int take = 1; take <= most_take(p, left); take++) {
        play.take[p] = take;
        const Play end = p + 1 < players ? solve_seeing_all(play, p + 1, left - take) : play;
        const Score score = judge(&end, p);
        if (beats(score, top)) {
            top = score;
            best = end;
        }
    }
    return best;
}

static void follow_policy(Play *play, int p, int left) {
    for (; p < players; p++)
        left -= play->take[p] = policy[p][left];
}

static void add_histories(Play *play, int p, int left, int me) {
    for (int take = 1; take <= most_take(p, left); take++) {
        play->take[p] = take;
        if (p < me) {
            add_histories(play, p + 1, left - take, me);
            continue;
        }
        follow_policy(play, me + 1, left - take);
        const Score score = judge(play, me);
        totals[left][take].lives += score.lives;
        totals[left][take].spite += score.spite;
    }
}

static Play solve_hidden(int beans) {
    Play play = {{0}};
    for (int me = players - 1; me >= 0; me--) {
        memset(totals, 0, sizeof totals);
        add_histories(&play, 0, beans, me);
        for (int left = 1; left <= beans; left++) {
            policy[me][left] = 1;
            for (int take = 2; take <= most_take(me, left); take++)
                if (beats(totals[left][take], totals[left][policy[me][left]]))
                    policy[me][left] = take;
        }
    }
    follow_policy(&play, 0, beans);
    return play;
}

int main(int argc, char **argv) {
    if (argc != 4)
        return 2;
    players = (int)strtol(argv[1], NULL, 10);
    const int beans = (int)strtol(argv[2], NULL, 10);
    const Play play =
        strcmp(argv[3], "all") == 0 ? solve_seeing_all((Play){{0}}, 0, beans) : solve_hidden(beans);
    for (int p = 0; p < players; p++)
        printf(p + 1 < players ? "%d " : "%d\n", play.take[p]);
    return 0;
}
