#pragma once

// Include this before Highway. The kernels keep vectors in arrays, which instruction sets of unknown width forbid.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
