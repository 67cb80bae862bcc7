#include "gsg/gsg.h"

uint32_t gsg_version() {
  return GSG_VERSION_NUMBER;
}

bool gsg_supports_version(uint32_t header_version) {
  return header_version / 1000 == GSG_VERSION_NUMBER / 1000;
}
