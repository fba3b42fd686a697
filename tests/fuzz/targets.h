#pragma once

#include <QByteArray>

#include <cstdlib>
#include <map>
#include <string_view>

namespace cutpoint::test {

/// Whatever its input, a target must return or throw an InputError.
using Target = void (*)(const QByteArray&);
using Targets = std::map<std::string_view, Target>;

/// Of tables, formulas and dates.
Targets parserTargets();
/// Of models, projects and lessons, which are JSON. They also use what they load.
Targets loaderTargets();

inline void require(bool holds) {
    if (!holds)
        std::abort();
}

} // namespace cutpoint::test
