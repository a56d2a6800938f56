/* A plain loop over four-player races on the default board: the baseline for the race kernel. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYERS = 4, ZONES = 6, FACES = 6 };
static const int LENGTH[ZONES] = {24, 23, 21, 17, 12, 6};
static uint64_t state = 1;

static int roll(void) {
    uint64_t value = state += 0x9E3779B97F4A7C15u;
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return 1 + (int)(((value ^ value >> 31) >> 32) * FACES >> 32);
}

static int play(long *plies) {
    int zone[PLAYERS] = {0}, space[PLAYERS] = {0};
    for (int seat = 0;; seat = (seat + 1) % PLAYERS) {
        int length = LENGTH[zone[seat]], target = space[seat] + roll();
        int bounced = target > length;
        ++*plies;
        if (target == length) {
            space[seat] = 0;
            if (++zone[seat] == ZONES) return seat;
            continue;
        }
        space[seat] = target = bounced ? 2 * length - target : target;
        for (int other = 0; other < PLAYERS; other++) {
            if (other == seat || zone[other] != zone[seat] || space[other] != target || !target) continue;
            space[bounced ? seat : other] = 0;
            if (bounced && zone[seat]) zone[seat]--;
            break;
        }
    }
}

int main(int count, char **arguments) {
    long games = count > 1 ? atol(arguments[1]) : 1, plies = 0, wins[PLAYERS] = {0};
    for (long game = 0; game < games; game++) wins[play(&plies)]++;
    printf("%ld %ld %ld %ld %ld\n", plies, wins[0], wins[1], wins[2], wins[3]);
    return 0;
}
