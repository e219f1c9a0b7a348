#pragma once

#include "core/scan.h"
