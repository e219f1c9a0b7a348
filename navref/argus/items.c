#include "navref/argus/items.h"

#include <stdlib.h>
#include <string.h>

static const float PLACING_RISE = 6, DEEPEST_FALL = 256; // u, as the map starts
static const float DEEPEST_TOSS = 1024;                  // u that a backpack falls
static const float MIDDLE_HEIGHT = 28;                   // u above the floor
static const float TOUCH_ACROSS = 48, TOUCH_HEIGHT = 56; // u between middles
static const float SAME_PLACE = 1;                       // u; a printed place is rounded
static const float FULL_HEALTH = 100, MOST_HEALTH = 250;
static const float MOST_AMMO[AMMO_COUNT] = {100, 200, 100, 100};
static const double BACKPACK_SECONDS = 120;

enum { BACKPACKS = 32 };

const Inventory NAV_ARGUS_FIRST_INVENTORY = {.ammo[AMMO_SHELLS] = 25};

// The weapons come first, in their own order. Of one class, the sizes that need a flag come first.
static const ItemType TYPES[] = {
    {"", .kind = ITEM_BACKPACK, .away_seconds = INFINITY},
    {"weapon_supershotgun", 0, ITEM_WEAPON, 5, 24, 30, AMMO_SHELLS, WEAPON_SUPER_SHOTGUN, 0},
    {"weapon_nailgun", 0, ITEM_WEAPON, 30, 18, 30, AMMO_NAILS, WEAPON_NAILGUN, 0},
    {"weapon_supernailgun", 0, ITEM_WEAPON, 30, 40, 30, AMMO_NAILS, WEAPON_SUPER_NAILGUN, 0},
    {"weapon_grenadelauncher", 0, ITEM_WEAPON, 5, 34, 30, AMMO_ROCKETS, WEAPON_GRENADE_LAUNCHER, 0},
    {"weapon_rocketlauncher", 0, ITEM_WEAPON, 5, 70, 30, AMMO_ROCKETS, WEAPON_ROCKET_LAUNCHER, 0},
    {"weapon_lightning", 0, ITEM_WEAPON, 15, 62, 30, AMMO_CELLS, WEAPON_LIGHTNING_GUN, 0},
    {"item_shells", 1, ITEM_AMMO, 40, .away_seconds = 30, .ammo = AMMO_SHELLS},
    {"item_shells", 0, ITEM_AMMO, 20, .away_seconds = 30, .ammo = AMMO_SHELLS},
    {"item_spikes", 1, ITEM_AMMO, 50, .away_seconds = 30, .ammo = AMMO_NAILS},
    {"item_spikes", 0, ITEM_AMMO, 25, .away_seconds = 30, .ammo = AMMO_NAILS},
    {"item_rockets", 1, ITEM_AMMO, 10, .away_seconds = 30, .ammo = AMMO_ROCKETS},
    {"item_rockets", 0, ITEM_AMMO, 5, .away_seconds = 30, .ammo = AMMO_ROCKETS},
    {"item_cells", 1, ITEM_AMMO, 12, .away_seconds = 30, .ammo = AMMO_CELLS},
    {"item_cells", 0, ITEM_AMMO, 6, .away_seconds = 30, .ammo = AMMO_CELLS},
    {"item_weapon", 0, ITEM_AMMO, 20, 22, 30, .ammo = AMMO_SHELLS},
    {"item_health", 1, ITEM_HEALTH, 15, .away_seconds = 20},
    {"item_health", 2, ITEM_MEGAHEALTH, 100, .away_seconds = 60}, // it must wear off first
    {"item_health", 0, ITEM_HEALTH, 25, .away_seconds = 20},
    {"item_armor1", 0, ITEM_ARMOR, 100, .away_seconds = 20, .absorption = 0.3f},
    {"item_armor2", 0, ITEM_ARMOR, 150, .away_seconds = 20, .absorption = 0.6f},
    {"item_armorInv", 0, ITEM_ARMOR, 200, .away_seconds = 20, .absorption = 0.8f},
    {"item_artifact_super_damage", 0, ITEM_POWERUP, .value = 100, .away_seconds = 60},
    {"item_artifact_invulnerability", 0, ITEM_POWERUP, .value = 90, .away_seconds = 300},
    {"item_artifact_invisibility", 0, ITEM_POWERUP, .value = 45, .away_seconds = 300},
    {"item_artifact_envirosuit", 0, ITEM_POWERUP, .value = 6, .away_seconds = 60},
};

const ItemType *nav_argus_weapon_type(Weapon weapon)
{
    return &TYPES[weapon];
}

bool nav_argus_is_armed(const Inventory *inventory)
{
    bool armed = false;
    for (Weapon weapon = WEAPON_NONE + 1; weapon < WEAPON_COUNT; weapon++)
        armed |= weapon != WEAPON_NAILGUN && argus_can_fire(inventory, weapon);
    return armed;
}

Weapon nav_argus_best_weapon(const Inventory *inventory)
{
    Weapon weapon = WEAPON_COUNT - 1;
    while (weapon != WEAPON_NONE && !argus_can_fire(inventory, weapon))
        weapon--;
    return weapon;
}

static const ItemType *type_of(const NavQuakeEntity *entity)
{
    for (size_t i = 1; i < sizeof TYPES / sizeof *TYPES; i++)
        if (strcmp(TYPES[i].name, entity->item_class) == 0 &&
            (entity->item_flags & TYPES[i].flag) == TYPES[i].flag)
            return &TYPES[i];
    return NULL;
}

// From an item's position to the middle of its underside. A box is placed by its corner.
static NavVec underside_of(ItemKind kind)
{
    if (kind == ITEM_AMMO || kind == ITEM_HEALTH || kind == ITEM_MEGAHEALTH)
        return (NavVec){NAV_QUAKE_HALF_WIDTH, NAV_QUAKE_HALF_WIDTH, 0};
    return (NavVec){0, 0, kind == ITEM_POWERUP ? -NAV_QUAKE_ORIGIN_HEIGHT : 0};
}

bool nav_argus_item_of(const NavWorld *world, const NavQuakeEntity *entity, Item *item)
{
    const ItemType *type = entity->kind == NAV_QUAKE_ITEM ? type_of(entity) : NULL;
    if (!type)
        return false;
    NavQuakeSpace space = nav_quake_space(world);
    NavVec top = nav_raised(nav_add(entity->bounds.min, underside_of(type->kind)), PLACING_RISE);
    NavTrace fall = nav_quake_sweep(&space, top, nav_raised(top, -DEEPEST_FALL));
    *item = (Item){type, nav_raised(fall.end, MIDDLE_HEIGHT - NAV_QUAKE_ORIGIN_HEIGHT),
                   .gone_at = INFINITY};
    return fall.fraction < 1 && !fall.all_solid;
}

bool nav_argus_items_init(Items *items, const NavWorld *world)
{
    const NavQuakeMap *map = nav_world_quake(world);
    *items = (Items){0};
    if (!map)
        return true;
    *items = (Items){.items = calloc((size_t)map->entity_count + BACKPACKS, sizeof *items->items)};
    if (!items->items)
        return false;
    for (uint32_t i = 0; i < map->entity_count; i++)
        items->count += nav_argus_item_of(world, &map->entities[i], &items->items[items->count]);
    for (int i = 0; i < BACKPACKS; i++)
        items->items[items->count++] = (Item){TYPES, .back_at = INFINITY};
    return true;
}

Item *nav_argus_item_at(const Items *items, NavVec place)
{
    for (uint32_t i = 0; i + BACKPACKS < items->count; i++)
        if (nav_distance(items->items[i].place, place) < SAME_PLACE)
            return &items->items[i];
    return NULL;
}

static void add_ammo(Inventory *inventory, Ammo ammo, float amount)
{
    inventory->ammo[ammo] = nav_min(inventory->ammo[ammo] + amount, MOST_AMMO[ammo]);
}

// False when the game leaves the item lying.
static bool take(const Item *item, Inventory *inventory, float *health)
{
    const ItemType *type = item->type;
    if (type->kind == ITEM_WEAPON || type->kind == ITEM_AMMO) {
        if (type->kind == ITEM_AMMO && inventory->ammo[type->ammo] >= MOST_AMMO[type->ammo])
            return false;
        inventory->weapons |= 1U << type->weapon;
        add_ammo(inventory, type->ammo, type->amount);
    } else if (type->kind == ITEM_HEALTH || type->kind == ITEM_MEGAHEALTH) {
        float most = type->kind == ITEM_HEALTH ? FULL_HEALTH : MOST_HEALTH;
        if (*health >= most)
            return false;
        *health = nav_min(*health + type->amount, most);
    } else if (type->kind == ITEM_ARMOR) {
        if (inventory->armor * inventory->absorption >= type->amount * type->absorption)
            return false;
        inventory->armor = type->amount;
        inventory->absorption = type->absorption;
    } else if (type->kind == ITEM_BACKPACK) {
        inventory->weapons |= item->contents.weapons;
        for (Ammo ammo = 0; ammo < AMMO_COUNT; ammo++)
            add_ammo(inventory, ammo, item->contents.ammo[ammo]);
    }
    return true;
}

const Item *nav_argus_items_touch(Items *items, NavVec feet, double now, Inventory *inventory,
                                  float *health)
{
    for (Item *item = items->items; item < items->items + items->count; item++) {
        if (fabsf(item->place.x - feet.x) <= TOUCH_ACROSS &&
            fabsf(item->place.y - feet.y) <= TOUCH_ACROSS &&
            fabsf(item->place.z - feet.z) <= TOUCH_HEIGHT && argus_item_is_there(item, now) &&
            take(item, inventory, health)) {
            item->back_at = now + item->type->away_seconds;
            return item;
        }
    }
    return NULL;
}

void nav_argus_items_drop_backpack(Items *items, const NavWorld *world, NavVec feet, double now,
                                   Inventory inventory)
{
    NavQuakeSpace space = nav_quake_space(world);
    NavVec floor = nav_quake_sweep(&space, feet, nav_raised(feet, -DEEPEST_TOSS)).end;
    inventory.weapons = 1U << nav_argus_best_weapon(&inventory);
    items->items[items->count - 1 - items->next_backpack++ % BACKPACKS] =
        (Item){TYPES, nav_raised(floor, MIDDLE_HEIGHT - NAV_QUAKE_ORIGIN_HEIGHT), now,
               now + BACKPACK_SECONDS, .contents = inventory};
}
