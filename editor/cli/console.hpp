#pragma once

#include "core/console/console.hpp"
