#include "schema/math/functions.hpp"
