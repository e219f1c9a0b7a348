// Which item a roaming bot goes for. Nothing in it is random.
#include "navref/argus/bot.h"

typedef enum { WANT_ARMS, WANT_HEALTH, WANT_ARMOR, WANT_POWERUP, WANT_COUNT } Want;

// Of the first bot, the second, and all the others.
static const float TASTES[][WANT_COUNT] = {
    {1.3f, 1, 0.8f, 1}, {1, 1.2f, 1.4f, 0.8f}, {1, 0.8f, 0.7f, 1.5f}};

// What ammo is worth while the bot has less than `mark`, and what each round that it lacks adds.
static const struct {
    float mark, value, per_round, per_round_in_weapon, per_round_in_backpack;
} AMMO[AMMO_COUNT] = {
    [AMMO_SHELLS] = {25, 4, 0.6f, 0, 0.12f},
    [AMMO_NAILS] = {60, 6, 0.4f, 0, 0.08f},
    [AMMO_ROCKETS] = {15, 12, 2, 1.5f, 0.9f},
    [AMMO_CELLS] = {40, 8, 0.8f, 0.5f, 0.35f},
};

static const float OWNED_WEAPON = 8, OWNED_BIG_WEAPON = 10, MEGAHEALTH = 45;
static const float BACKPACK = 12, BIG_WEAPON_IN_BACKPACK = 15, BEST_BACKPACK = 85;
static const float FRESH_SECONDS = 15, PER_FRESH_SECOND = 2; // of a backpack
static const float PER_HEALTH = 0.9f, PER_MEGAHEALTH = 0.5f, PER_ARMOR = 0.55f;
static const float FULL_HEALTH = 100, LOW_HEALTH = 75, LOW_ARMOR = 25;
static const float UNARMED_URGE = 1.6f, LOW_AMMO_URGE = 1.3f, HURT_URGE = 1.4f, BARE_URGE = 1.2f;
static const float PRIZE = 40, PRIZE_DISTANCE = 0.4f;        // from this value, it seems nearer
static const float SCORE_SCALE = 320, DISTANCE_OFFSET = 160; // u
static const float SECONDS_PER_UNIT = 0.0036f;               // that it expects a trip to take
static const float SHORT_WAIT = 3, LONGEST_WAIT = 10;        // s, for an item that is not there
static const float LONG_WAIT_SHARE = 0.55f, RIVAL_SHARE = 0.6f;
static const float CONTEST_RANGE = 300, CONTEST_BONUS = 12; // u; for each player that near
static const double SHELF_SECONDS = 20, POWERUP_SHELF_SECONDS = 45;

enum { FAILURES_BEFORE_NEAREST = 2 };

static float rounds_lacking(const Inventory *inventory, Ammo ammo)
{
    return nav_max(AMMO[ammo].mark - inventory->ammo[ammo], 0);
}

static bool can_use(const Inventory *inventory, Ammo ammo)
{
    bool usable = ammo == AMMO_SHELLS;
    for (Weapon weapon = WEAPON_NONE + 1; weapon < WEAPON_COUNT; weapon++)
        usable |= argus_owns(inventory, weapon) && nav_argus_weapon_type(weapon)->ammo == ammo;
    return usable;
}

// For the best gun that it owns.
static bool is_short_of_ammo(const Inventory *inventory)
{
    static const struct {
        Weapon weapon;
        float rounds;
    } NEEDS[] = {{WEAPON_ROCKET_LAUNCHER, 10},
                 {WEAPON_LIGHTNING_GUN, 25},
                 {WEAPON_SUPER_NAILGUN, 40},
                 {WEAPON_GRENADE_LAUNCHER, 6},
                 {WEAPON_SUPER_SHOTGUN, 15}};
    size_t i = 0;
    while (i + 1 < sizeof NEEDS / sizeof *NEEDS && !argus_owns(inventory, NEEDS[i].weapon))
        i++;
    return inventory->ammo[nav_argus_weapon_type(NEEDS[i].weapon)->ammo] < NEEDS[i].rounds;
}

static float weapon_value(const Inventory *inventory, const ItemType *type)
{
    if (!argus_owns(inventory, type->weapon))
        return type->value;
    if (!argus_is_heavy(type->weapon))
        return OWNED_WEAPON;
    return OWNED_BIG_WEAPON +
           AMMO[type->ammo].per_round_in_weapon * rounds_lacking(inventory, type->ammo);
}

static float backpack_value(const Item *pack, double now)
{
    float value =
        BACKPACK + PER_FRESH_SECOND * nav_max(FRESH_SECONDS - (float)(now - pack->back_at), 0);
    for (Ammo ammo = 0; ammo < AMMO_COUNT; ammo++)
        value += AMMO[ammo].per_round_in_backpack * pack->contents.ammo[ammo];
    if (argus_is_heavy(nav_argus_best_weapon(&pack->contents)))
        value += BIG_WEAPON_IN_BACKPACK;
    return nav_min(value, BEST_BACKPACK);
}

float nav_argus_value_of(const ArgusBot *bot, const Item *item)
{
    const Inventory *inventory = &bot->inventory;
    const ItemType *type = item->type;
    float wounds = FULL_HEALTH - bot->public->health;
    float lacking = rounds_lacking(inventory, type->ammo);
    switch (type->kind) {
    case ITEM_WEAPON:
        return weapon_value(inventory, type);
    case ITEM_AMMO:
        if (type->value > 0)
            return type->value;
        return lacking > 0 && can_use(inventory, type->ammo)
                   ? AMMO[type->ammo].value + AMMO[type->ammo].per_round * lacking
                   : 0;
    case ITEM_HEALTH:
        return PER_HEALTH * wounds;
    case ITEM_MEGAHEALTH:
        return MEGAHEALTH + PER_MEGAHEALTH * wounds;
    case ITEM_ARMOR:
        return PER_ARMOR *
               (type->amount * type->absorption - inventory->armor * inventory->absorption);
    case ITEM_BACKPACK:
        return backpack_value(item, bot->now);
    default:
        return type->value;
    }
}

// 1 for an item that is there or soon will be, and 0 for one that is not worth the wait.
static float readiness(const ArgusBot *bot, const Item *item, float distance)
{
    if (argus_item_is_there(item, bot->now))
        return 1;
    if (!argus_would_wait_for(item))
        return 0;
    double wait = item->back_at - bot->now - SECONDS_PER_UNIT * distance;
    return wait <= SHORT_WAIT ? 1 : wait <= LONGEST_WAIT ? LONG_WAIT_SHARE : 0;
}

static float score_of(const ArgusBot *bot, const Item *item, float distance)
{
    float value = nav_argus_value_of(bot, item) * readiness(bot, item, distance), bonus = 0;
    if (value <= 0)
        return 0;
    float score =
        SCORE_SCALE * value / ((value >= PRIZE ? PRIZE_DISTANCE : 1) * distance + DISTANCE_OFFSET);
    const Server *server = bot->server;
    for (const ArgusBot *other = server->bots; other < server->bots + server->bot_count; other++) {
        if (other == bot || !argus_is_playing(other))
            continue;
        score *= other->item == item ? RIVAL_SHARE : 1;
        bonus +=
            nav_distance(other->body.position, item->place) < CONTEST_RANGE ? CONTEST_BONUS : 0;
    }
    return score + bonus;
}

static float urge_for(const ArgusBot *bot, const ItemType *type)
{
    const Inventory *inventory = &bot->inventory;
    size_t index = (size_t)(bot - bot->server->bots), last = sizeof TASTES / sizeof *TASTES - 1;
    const float *taste = TASTES[index < last ? index : last];
    switch (type->kind) {
    case ITEM_WEAPON:
        return taste[WANT_ARMS] * (nav_argus_is_armed(inventory) ? 1 : UNARMED_URGE);
    case ITEM_BACKPACK:
        return 1;
    case ITEM_AMMO:
        if (type->value > 0)
            return 1;
        return taste[WANT_ARMS] *
               (nav_argus_is_armed(inventory) && is_short_of_ammo(inventory) ? LOW_AMMO_URGE : 1);
    case ITEM_HEALTH:
    case ITEM_MEGAHEALTH:
        return taste[WANT_HEALTH] * (bot->public->health < LOW_HEALTH ? HURT_URGE : 1);
    case ITEM_ARMOR:
        return taste[WANT_ARMOR] *
               (inventory->armor * inventory->absorption < LOW_ARMOR ? BARE_URGE : 1);
    default:
        return taste[WANT_POWERUP];
    }
}

typedef struct {
    Item *item;
    float merit;
} Pick;

static void consider(Pick *pick, Item *item, float merit)
{
    if (merit > pick->merit)
        *pick = (Pick){item, merit};
}

Item *nav_argus_choose(const ArgusBot *bot)
{
    const Items *items = &bot->server->items;
    Pick best = {0}, weapon = {0}, nearest = {NULL, -INFINITY};
    for (uint32_t i = 0; i < items->count; i++) {
        Item *item = &items->items[i];
        if (item->shelved_until > bot->now ||
            (item->shelver == bot && item->own_shelved_until > bot->now))
            continue;
        float distance = nav_argus_remoteness(bot->body.position, item->place);
        float score = score_of(bot, item, distance);
        if (argus_item_is_there(item, bot->now))
            consider(&nearest, item, -distance);
        if (score > 0)
            consider(&best, item, score * urge_for(bot, item->type));
        if (item->type->kind == ITEM_WEAPON)
            consider(&weapon, item, score);
    }
    if (!best.item || bot->failed_routes >= FAILURES_BEFORE_NEAREST)
        return nearest.item;
    bool arms_first = best.item->type->kind == ITEM_POWERUP && !nav_argus_is_armed(&bot->inventory);
    return arms_first && weapon.item ? weapon.item : best.item;
}

void nav_argus_shelve(ArgusBot *bot, bool for_all)
{
    Item *item = bot->item;
    if (!item)
        return;
    item->shelver = bot;
    item->own_shelved_until =
        bot->now + (item->type->kind == ITEM_POWERUP ? POWERUP_SHELF_SECONDS : SHELF_SECONDS);
    if (for_all)
        item->shelved_until = item->own_shelved_until;
}
