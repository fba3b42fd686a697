#pragma once

#include "core/data/table.h"
#include "core/experiment/data_source.h"

namespace cutpoint {

/// Simulated visits to a clinic, five for each patient, with the faults that make results deceive. `ill` is rare.
/// `marker` rises with it, but less in the younger `age_group`. `treated` follows from the diagnosis, and so leaks it.
/// `height` and `weight` say nothing of it, but tell the patients apart.
///
/// `noise` is the spread between one patient's visits, as a share of the spread between patients.
Table clinicVisits(const DataSource& source, double noise);

} // namespace cutpoint
