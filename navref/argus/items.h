// The things that lie about a Quake map, and what a bot carries.
#pragma once

#include "navref/argus/engine.h"

typedef enum { AMMO_SHELLS, AMMO_NAILS, AMMO_ROCKETS, AMMO_CELLS, AMMO_COUNT } Ammo;

typedef enum {
    ITEM_WEAPON,
    ITEM_AMMO,
    ITEM_HEALTH,
    ITEM_MEGAHEALTH,
    ITEM_ARMOR,
    ITEM_POWERUP,
    ITEM_BACKPACK,
} ItemKind;

typedef enum {
    WEAPON_NONE,
    WEAPON_SUPER_SHOTGUN,
    WEAPON_NAILGUN,
    WEAPON_SUPER_NAILGUN,
    WEAPON_GRENADE_LAUNCHER,
    WEAPON_ROCKET_LAUNCHER,
    WEAPON_LIGHTNING_GUN,
    WEAPON_COUNT
} Weapon;

typedef struct {
    const char *name; // its class
    uint32_t flag;    // the spawn flag that picks this size, or 0
    ItemKind kind;
    float amount;       // of ammo, health or armour
    float value;        // to Argus: of a weapon that it lacks, or else always
    float away_seconds; // once taken
    Ammo ammo;
    Weapon weapon;
    float absorption; // the share of damage that armour takes
} ItemType;

typedef struct {
    float ammo[AMMO_COUNT];
    uint32_t weapons; // a bit for each
    float armor, absorption;
} Inventory;

typedef struct {
    const ItemType *type;
    NavVec place;            // where the feet of a body at its middle would be
    double back_at, gone_at; // s; it lies there from the first until the second
    Inventory contents;      // of a backpack
    // Bots leave it alone until these times: all of them, and the last to have given it up.
    double shelved_until, own_shelved_until;
    const void *shelver;
} Item;

typedef struct {
    Item *items; // the map's, and then room for backpacks
    uint32_t count, next_backpack;
} Items;

extern const Inventory NAV_ARGUS_FIRST_INVENTORY;

// False when the entity is no item that Argus knows, or has no floor under it.
bool nav_argus_item_of(const NavWorld *world, const NavQuakeEntity *entity, Item *item);
const ItemType *nav_argus_weapon_type(Weapon weapon);

// False means that memory ran out; free `items->items` either way.
bool nav_argus_items_init(Items *items, const NavWorld *world);

// The one whose place is there, or NULL.
Item *nav_argus_item_at(const Items *items, NavVec place);

// A body at `feet` takes the first that it touches and has a use for, which is returned; or NULL.
const Item *nav_argus_items_touch(Items *items, NavVec feet, double now, Inventory *inventory,
                                  float *health);
void nav_argus_items_drop_backpack(Items *items, const NavWorld *world, NavVec feet, double now,
                                   Inventory inventory);

static inline bool argus_item_is_there(const Item *item, double now)
{
    return item->back_at <= now && now < item->gone_at;
}

static inline bool argus_would_wait_for(const Item *item)
{
    ItemKind kind = item->type->kind;
    return kind != ITEM_AMMO && kind != ITEM_HEALTH && kind != ITEM_BACKPACK;
}

// Whether it has a gun that it can fight with.
bool nav_argus_is_armed(const Inventory *inventory);
Weapon nav_argus_best_weapon(const Inventory *inventory); // WEAPON_NONE is the shotgun

static inline bool argus_is_heavy(Weapon weapon)
{
    return weapon == WEAPON_ROCKET_LAUNCHER || weapon == WEAPON_LIGHTNING_GUN;
}

static inline bool argus_owns(const Inventory *inventory, Weapon weapon)
{
    return inventory->weapons >> weapon & 1;
}

static inline bool argus_can_fire(const Inventory *inventory, Weapon weapon)
{
    return argus_owns(inventory, weapon) &&
           inventory->ammo[nav_argus_weapon_type(weapon)->ammo] > 0;
}
