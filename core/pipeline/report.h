#pragma once

#include "core/pipeline/decide.h"

#include <QJsonObject>

namespace cutpoint {

/// What `cutpoint run` prints.
QJsonObject report(const Run& run, const Verdict& verdict, const Decision& decision = {});

} // namespace cutpoint
