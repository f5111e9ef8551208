/* Men of War II's packages. */
#ifndef RTSQL_SOURCES_GEM_PACKAGES_H
#define RTSQL_SOURCES_GEM_PACKAGES_H

#include "sources/gem_mount.h"

/* The manifest, global/ and scene/ of one package. Whether it has either folder. */
bool gem_mount_package(struct gem_mounter *mounter, struct slice folder);

/* Every package below packages/, each after those that it depends on. Whether there were any. */
bool gem_mount_packages(struct gem_mounter *mounter);

#endif
