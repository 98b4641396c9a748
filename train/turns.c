/* Whole turns of Risk on the classic map, played by rules of thumb, for training.
 *
 * The engine plays a dozen games a second, and the weights need tens of thousands. This plays a
 * turn in microseconds. It only proposes and plays turns: simulator.py chooses among them.
 */
#include <math.h>
#include <stdint.h>

enum { LANDS = 42, CONTINENTS = 6, SEATS = 6, WILD = 3, WAYS = 10 };
typedef uint64_t Set; /* of territories, one bit each */
#define BIT(land) ((Set)1 << (land))
#define COUNT __builtin_popcountll
#define EACH(land, set) \
    for (Set land##_s = (set), land; land##_s && (land = __builtin_ctzll(land##_s), 1); land##_s &= land##_s - 1)

/* These two are laid out as simulator.py's dtypes are. */
typedef struct {
    int32_t owners[LANDS], armies[LANDS], cards[SEATS][4], sets_traded, winner;
} Game;

typedef struct {
    Set borders[LANDS], continents[CONTINENTS], ways[WAYS]; /* any of `ways` wins for the mover */
    double throws[4][4][4]; /* [attack dice][defence dice][n]: the chance of losing at most n */
    double price;           /* fighters lost for each defender */
    int32_t bonuses[CONTINENTS], defence_dice, fixed, adjacent, seats, mover;
    int32_t territories, armies_each, victim; /* the mover's mission; 0, 1 and -1 for none */
} Table;

/* What a turn is for. Its details are drawn at random. */
enum { PASS, CARD, CONTINENT, BREAK, KILL, RAMPAGE, GOAL };

typedef struct {
    Game *game;
    const Table *table;
    int me, in_hand, conquered, victim, territories;
    Set held;
    uint64_t whims, dice; /* two random streams, so that one plan can meet different dice */
} Turn;

static double uniform(uint64_t *state) { /* the top bits of a linear congruential generator */
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (*state >> 11) * 0x1p-53;
}

static int whim(Turn *t, double chance) { return uniform(&t->whims) < chance; }

/* Reading the board */

static Set lands_of(const Turn *t, int seat) {
    Set lands = 0;
    for (int land = 0; land < LANDS; land++) lands |= (Set)(t->game->owners[land] == seat) << land;
    return lands;
}

static Set around(const Turn *t, Set lands) {
    Set near = 0;
    EACH(land, lands) near |= t->table->borders[land];
    return near;
}

static Set joined(const Turn *t, Set from, Set within) {
    for (Set fresh = from &= within; fresh; from |= fresh) fresh = around(t, fresh) & within & ~from;
    return from;
}

static Set foreign(const Turn *t) { return (BIT(LANDS) - 1) & ~t->held; }
static Set front(const Turn *t) { return t->held & around(t, foreign(t)); }
static int fighters(const Turn *t, int land) { return t->game->armies[land] - 1; }

static double toll(const Turn *t, int land) {
    int defenders = t->game->armies[land];
    return defenders < 3 ? defenders + 0.5 : 2.5 + (defenders - 2) * t->table->price;
}

static double cost(const Turn *t, Set lands) {
    double total = 0;
    EACH(land, lands) total += toll(t, land);
    return total;
}

static int largest(const Turn *t, Set lands) {
    int best = -1;
    EACH(land, lands) if (best < 0 || fighters(t, land) > fighters(t, best)) best = land;
    return best;
}

/* The stacks beside the targets, the largest other stack, and the armies in hand. */
static double force(const Turn *t, Set targets) {
    Set near = around(t, targets) & t->held;
    int far = largest(t, front(t) & ~near), total = t->in_hand;
    EACH(land, near) total += fighters(t, land);
    return total + (far < 0 ? 0 : 0.8 * fighters(t, far));
}

static int cards_of(const Turn *t, int seat) {
    const int32_t *cards = t->game->cards[seat];
    return cards[0] + cards[1] + cards[2] + cards[WILD];
}

static int rising_worth(const Turn *t) {
    int traded = t->game->sets_traded;
    return traded < 5 ? 4 + 2 * traded : 5 * traded - 10;
}

static int rivals(const Turn *t) {
    int count = -1;
    for (int seat = 0; seat < t->table->seats; seat++) count += lands_of(t, seat) != 0;
    return count;
}

static Set whole_continents(const Turn *t, Set lands) {
    Set whole = 0;
    for (int c = 0; c < CONTINENTS; c++)
        if (!(t->table->continents[c] & ~lands)) whole |= t->table->continents[c];
    return whole;
}

/* The tolls between each territory and the nearest target, and the step that leads there. */
static void approaches(const Turn *t, Set targets, double *travel, int *step) {
    Set open = targets, seen = targets;
    double entry[LANDS];
    for (int land = 0; land < LANDS; land++) travel[land] = 1e9;
    EACH(land, targets) entry[land] = 0;
    while (open) {
        int here = __builtin_ctzll(open);
        EACH(land, open) if (entry[land] < entry[here]) here = land;
        Set fresh = t->table->borders[here] & ~seen;
        EACH(land, fresh) {
            travel[land] = entry[here];
            step[land] = here;
            entry[land] = entry[here] + toll(t, land);
        }
        seen |= fresh;
        open = (open & ~BIT(here)) | (fresh & ~t->held);
    }
}

/* The rules */

static int trade(Turn *t) {
    static const int sets[4][3] = {{1, 1, 1}, {0, 0, 3}, {0, 3, 0}, {3, 0, 0}};
    int32_t *cards = t->game->cards[t->me];
    for (int set = 0; set < 4; set++) {
        int lacking = 0;
        for (int s = 0; s < 3; s++) lacking += fmax(0, sets[set][s] - cards[s]);
        if (lacking > cards[WILD]) continue;
        for (int s = 0; s < 3; s++) cards[s] = fmax(0, cards[s] - sets[set][s]);
        cards[WILD] -= lacking;
        t->in_hand += 1 + (t->table->fixed ? 10 - 2 * set : rising_worth(t)); /* 1: a mean bonus */
        t->game->sets_traded++;
        return 1;
    }
    return 0;
}

static void place(Turn *t, int land, int armies) {
    armies = fmax(0, fmin(armies, t->in_hand));
    t->game->armies[land] += armies;
    t->in_hand -= armies;
}

static int has_won(Turn *t) {
    int manned = 0, won = t->game->winner == t->me;
    for (int way = 0; way < WAYS; way++) won |= t->table->ways[way] && !(t->table->ways[way] & ~t->held);
    if (t->territories) EACH(land, t->held) manned += t->game->armies[land] >= t->table->armies_each;
    if (won || (t->territories && manned >= t->territories)) t->game->winner = t->me;
    return t->game->winner == t->me;
}

static void put_out(Turn *t, int loser) {
    for (int s = 0; s < 4; s++) {
        t->game->cards[t->me][s] += t->game->cards[loser][s];
        t->game->cards[loser][s] = 0;
    }
    if (cards_of(t, t->me) > 5) while (cards_of(t, t->me) >= 5) trade(t);
    if (loser == t->victim || !rivals(t)) t->game->winner = t->me;
}

/* Fight until one side is spent. After a win, that share of those who may stay behind do. */
static int attack(Turn *t, int source, int target, double staying) {
    int32_t *armies = t->game->armies;
    int ours = armies[source] - 1, thrown = 0, loser = t->game->owners[target];
    while (ours && armies[target]) {
        int theirs = fmin(armies[target], t->table->defence_dice), lost = 0;
        double luck = uniform(&t->dice);
        thrown = ours < 3 ? ours : 3;
        while (luck > t->table->throws[thrown][theirs][lost]) lost++;
        ours -= lost;
        armies[target] -= (thrown < theirs ? thrown : theirs) - lost;
    }
    armies[source] = 1;
    if (!ours) return 0;
    int may_stay = fmax(0, ours - thrown);
    int stay = fmax(round(staying * may_stay), fmin(may_stay, t->table->armies_each - 1));
    armies[source] += stay;
    armies[target] = ours - stay;
    t->game->owners[target] = t->me;
    t->held |= BIT(target);
    t->conquered = 1;
    if (loser < SEATS && !lands_of(t, loser)) put_out(t, loser);
    return 1;
}

/* Campaigns */

/* Give each cluster of targets a stack, and that stack the armies that it lacks. */
static void muster(Turn *t, Set targets, int all_in) {
    double slack[LANDS], travel[LANDS];
    int step[LANDS], best = -1;
    EACH(land, t->held) slack[land] = fighters(t, land);
    for (Set left = targets & ~t->held, cluster; left && t->in_hand; left &= ~cluster) {
        cluster = joined(t, left & -left, left);
        approaches(t, cluster, travel, step);
        double need = cost(t, cluster), best_score = -1e9;
        EACH(land, t->held) {
            double score = fmin(slack[land] - travel[land], 1.3 * need + 2) - 0.7 * travel[land];
            if (score > best_score) best_score = score, best = land;
        }
        need += travel[best] + 1.3 * sqrt(need + travel[best]);
        int given = fmin(t->in_hand, fmax(0, ceil(need - slack[best])));
        place(t, best, given);
        slack[best] += given - need;
    }
    if (all_in && best >= 0) place(t, best, t->in_hand);
}

/* One battle towards the targets, by the best placed stack. It gives 0 if there is none to fight. */
static int advance(Turn *t, Set targets, double daring) {
    double travel[LANDS], best_score = -1e8;
    int step[LANDS], source = -1, target = -1;
    approaches(t, targets, travel, step);
    EACH(land, front(t)) {
        if (travel[land] > fighters(t, land) - 1) continue;
        Set choices = travel[land] ? BIT(step[land]) : t->table->borders[land] & targets;
        EACH(next, choices) {
            if (fighters(t, land) < daring * toll(t, next)) continue;
            double need = travel[land] ? cost(t, targets) : cost(t, joined(t, BIT(next), targets));
            double score = fmin(fighters(t, land) - travel[land], need + 3) - need - 2 * travel[land] -
                           0.3 * COUNT(t->table->borders[next] & targets);
            if (score > best_score) best_score = score, source = land, target = next;
        }
    }
    if (source < 0) return 0;
    Set left = targets & ~BIT(target), ahead = joined(t, t->table->borders[target], left);
    double behind = cost(t, joined(t, t->table->borders[source], left & ~ahead));
    double staying = behind ? behind / (behind + cost(t, ahead)) : 0;
    if (!(t->table->borders[target] & foreign(t)) || (!left && whim(t, 0.3))) staying = 1;
    attack(t, source, target, staying);
    return 1;
}

static void campaign(Turn *t, Set targets, double daring) {
    while (!t->in_hand && !has_won(t) && (targets &= ~t->held) &&
           force(t, targets) > 0.7 * daring * cost(t, targets) && advance(t, targets, daring)) {}
}

static int best_attack(Turn *t, Set targets, int keeping) {
    double best_score = -1e9;
    int source = -1, target = -1;
    Set prized = 0;
    for (int seat = 0; seat < t->table->seats; seat++) prized |= whole_continents(t, lands_of(t, seat));
    EACH(land, t->held) EACH(next, t->table->borders[land] & targets & ~t->held) {
        int spare = fighters(t, land) - keeping;
        if (spare < 2 || spare < toll(t, next) - 0.5) continue;
        double score = 5 * !!(prized & BIT(next)) - 0.5 * toll(t, next) + 2 * uniform(&t->whims) +
                       2 * !!(t->table->borders[next] & targets & ~t->held) + 0.01 * spare;
        if (score > best_score) best_score = score, source = land, target = next;
    }
    if (source >= 0) attack(t, source, target, !(t->table->borders[target] & foreign(t)));
    return source >= 0;
}

/* Choosing targets. Each gives none if the force for them is lacking. */

static Set plausible(const Turn *t, Set targets) {
    targets &= ~t->held;
    return force(t, targets) >= 0.9 * cost(t, targets) ? targets : 0;
}

static Set for_a_card(Turn *t, int count) {
    Set chosen = 0, choices = around(t, t->held);
    while (count-- > 0) {
        double least = 1e9;
        int best = -1;
        EACH(land, choices & foreign(t) & ~chosen) {
            int source = largest(t, t->table->borders[land] & t->held);
            double lacking = source < 0 ? 0 : fmax(0, toll(t, land) + 2 - fighters(t, source));
            double dear = toll(t, land) + (t->in_hand ? 0.3 : 2) * lacking + uniform(&t->whims);
            if (dear < least) least = dear, best = land;
        }
        if (best >= 0) chosen |= BIT(best), choices |= t->table->borders[best];
    }
    return chosen;
}

static Set best_continent(Turn *t, int must_be_plausible) {
    double most = 0;
    Set best = 0;
    for (int c = 0; c < CONTINENTS; c++) {
        Set all = t->table->continents[c], lacking = all & ~t->held;
        int gates = COUNT(all & around(t, (BIT(LANDS) - 1) & ~all));
        double worth = t->table->bonuses[c] / (cost(t, lacking) + 3.0 * gates) * (0.5 + uniform(&t->whims));
        if (lacking && worth > most && (!must_be_plausible || plausible(t, lacking)))
            most = worth, best = lacking;
    }
    return best;
}

static Set to_break(Turn *t) {
    double most = 0, travel[LANDS];
    int step[LANDS];
    Set best = 0;
    for (int c = 0; c < CONTINENTS; c++) {
        Set all = t->table->continents[c];
        int owner = t->game->owners[__builtin_ctzll(all)];
        if (owner == t->me || owner >= SEATS || all & ~lands_of(t, owner)) continue;
        EACH(gate, all & around(t, (BIT(LANDS) - 1) & ~all)) {
            approaches(t, BIT(gate), travel, step);
            EACH(land, t->held) {
                double dear = travel[land] + toll(t, gate);
                double worth = t->table->bonuses[c] / (dear + 1) * (0.5 + uniform(&t->whims));
                if (fighters(t, land) + t->in_hand > dear && worth > most) most = worth, best = BIT(gate);
            }
        }
    }
    return best;
}

/* The land of the rival who pays best, or the one after so many. It must pay at least `least`. */
static Set to_kill(Turn *t, int skipped, double least) {
    double most = least, card = (t->table->fixed ? 8 : rising_worth(t)) / 3.0, limit = 1e9;
    Set best = 0;
    for (int pass = 0; pass <= skipped; pass++, limit = most, most = least) {
        best = 0;
        for (int seat = 0; seat < t->table->seats; seat++) {
            Set lands = seat == t->me ? 0 : plausible(t, lands_of(t, seat));
            double pays = lands ? (5 + card * cards_of(t, seat)) / cost(t, lands) : 0;
            if (pays > most && pays < limit) most = pays, best = lands;
        }
    }
    return best;
}

/* What wins the game or, with `part`, one step towards it. */
static Set for_the_goal(Turn *t, int part) {
    Set best = t->victim >= 0 ? lands_of(t, t->victim) : 0;
    if (t->territories) best = for_a_card(t, t->territories - COUNT(t->held));
    for (int way = 0; way < WAYS; way++) {
        Set lacking = t->table->ways[way] & ~t->held;
        if (lacking && (!best || cost(t, lacking) < cost(t, best))) best = lacking;
    }
    if (!part) return plausible(t, best);
    double most = -1e9;
    Set one = 0;
    EACH(land, best) {
        double ease = force(t, BIT(land)) / (toll(t, land) + 2) * (0.5 + uniform(&t->whims));
        if (ease > most) most = ease, one = BIT(land);
    }
    return plausible(t, one);
}

/* Defence */

/* The borders that guard what it holds: its continents, and any land that counts for the goal. */
static Set to_guard(const Turn *t) {
    Set prized = whole_continents(t, t->held);
    for (int way = 0; way < WAYS; way++)
        if (COUNT(t->table->ways[way]) <= 4) prized |= t->table->ways[way] & t->held;
    return front(t) & (prized | around(t, prized & ~front(t)));
}

static int weakest(const Turn *t, Set lands) {
    double most = 0;
    int best = -1;
    EACH(land, lands) {
        double threat = 4 + fighters(t, largest(t, t->table->borders[land] & ~t->held));
        if (threat / t->game->armies[land] > most) most = threat / t->game->armies[land], best = land;
    }
    return best;
}

static void place_the_rest(Turn *t, int guarding) {
    Set guards = guarding ? to_guard(t) : 0;
    Set homes = whim(t, 0.4) ? front(t) & around(t, best_continent(t, 0)) : 0;
    if (t->table->armies_each > 1 && COUNT(t->held) > 13)
        EACH(land, t->held) place(t, land, 1 - fighters(t, land));
    while (guards && t->in_hand) place(t, weakest(t, guards), 1 + t->in_hand / 4);
    place(t, largest(t, homes ? homes : front(t) ? front(t) : t->held), t->in_hand);
}

static void fortify(Turn *t, int guarding) {
    Set edge = front(t), guards = guarding ? to_guard(t) : 0;
    double most = 0;
    int source = -1, target = -1;
    EACH(land, t->held & ~guards) {
        if (!fighters(t, land)) continue;
        Set reach = t->table->adjacent ? t->table->borders[land] & t->held : joined(t, BIT(land), t->held);
        Set choices = reach & edge & ~BIT(land);
        if (t->table->adjacent && !choices) choices = reach & around(t, edge);
        if (!choices) continue;
        int to = choices & guards ? weakest(t, choices & guards) : largest(t, choices);
        int idle = !(edge & BIT(land)), joins = guards & BIT(to) || fighters(t, to) >= 2;
        double use = fighters(t, land) * (idle ? 3 : joins) * (0.5 + uniform(&t->whims));
        if (use > most) most = use, source = land, target = to;
    }
    if (source < 0) return;
    int moving = fmax(0, t->game->armies[source] - t->table->armies_each);
    t->game->armies[source] -= moving;
    t->game->armies[target] += moving;
}

/* A turn */

static void rampage(Turn *t, Set targets) {
    int keeping = whim(t, 0.5) ? 0 : 0.5 * uniform(&t->whims) * fighters(t, largest(t, t->held));
    while (!t->in_hand && !has_won(t) && best_attack(t, targets, keeping)) {}
}

static Set rivals_land(const Turn *t) { return foreign(t) & ~lands_of(t, 255); }

/* After an elimination: place what its cards brought, and go on to the next if that pays. */
static void follow_up(Turn *t) {
    for (int before = SEATS; !has_won(t) && rivals(t) < before;) {
        before = rivals(t);
        Set victim = to_kill(t, 0, before == 1 ? 0 : 0.7);
        if (before == 1 && !victim) victim = to_break(t);
        muster(t, victim, 1);
        place_the_rest(t, 0);
        campaign(t, victim, 0.7);
        if (before == 1) rampage(t, rivals_land(t));
    }
}

/* It gives 0, and leaves the game spoilt, if there is nothing of that kind to do. */
static int play(Turn *t, int aim, int variant) {
    const Table *table = t->table;
    int before = rivals(t), guarding = whim(t, 0.5), all_in = aim >= KILL;
    t->in_hand = fmax(3, COUNT(t->held) / 3);
    for (int c = 0; c < CONTINENTS; c++) t->in_hand += table->bonuses[c] * !(table->continents[c] & ~t->held);
    int keen = whim(t, aim == CARD || aim == PASS ? 0.5 : 0.8) || aim == KILL || aim == GOAL;
    while ((keen || cards_of(t, t->me) >= 5) && trade(t)) {}

    Set targets = aim == CONTINENT ? best_continent(t, 1)
                  : aim == KILL    ? to_kill(t, variant, 0)
                  : aim == GOAL    ? for_the_goal(t, variant)
                  : aim == CARD    ? for_a_card(t, 1 + variant * whim(t, 0.5))
                  : aim == PASS    ? 0
                                   : to_break(t);
    if (aim == RAMPAGE && !targets) targets = for_a_card(t, 1);
    if (aim == PASS ? whim(t, 0.6) : !targets) return 0;
    Set extra = aim < KILL && aim != PASS && aim != CARD && whim(t, 0.4) ? to_break(t) : 0;
    muster(t, targets, all_in && table->armies_each == 1);
    muster(t, extra, 0);
    place_the_rest(t, guarding);

    campaign(t, targets, all_in ? 0.6 : 1);
    campaign(t, extra, 1);
    if (aim == RAMPAGE && !has_won(t)) {
        Set one = lands_of(t, t->game->owners[__builtin_ctzll(targets)]) & rivals_land(t);
        campaign(t, whim(t, 0.5) ? best_continent(t, 1) : 0, 1);
        rampage(t, variant && one ? one : rivals_land(t));
    }
    if (rivals(t) < before) follow_up(t);
    if (!t->conquered && aim != PASS && !has_won(t)) campaign(t, for_a_card(t, 1), 1.2);
    if (t->in_hand) place_the_rest(t, guarding);
    if (has_won(t)) return 1;
    fortify(t, guarding);
    if (t->conquered) t->game->cards[t->me][(int)(uniform(&t->dice) * 44) / 14]++;
    has_won(t);
    return 1;
}

/* Play the mover's turn in each game. `plans` has four numbers for each: the aim, its variant,
 * and the seeds of its details and of its dice. */
void play_turns(const Table *table, int count, Game *games, const uint64_t (*plans)[4], uint8_t *played) {
    for (int i = 0; i < count; i++) {
        Turn turn = {&games[i], table, table->mover, 0, 0, table->victim, table->territories};
        turn.held = lands_of(&turn, turn.me);
        turn.whims = plans[i][2];
        turn.dice = plans[i][3];
        if (turn.victim >= 0 && !lands_of(&turn, turn.victim)) turn.victim = -1, turn.territories = 24;
        played[i] = play(&turn, plans[i][0], plans[i][1]);
    }
}
