#include "core/families/list.h"

namespace cutpoint {

#define FAMILY(describe) ModelFamily describe();
#include "core/families/list.inc"
#undef FAMILY

const std::vector<ModelFamily>& families() {
    static const std::vector<ModelFamily> list{
#define FAMILY(describe) describe(),
#include "core/families/list.inc"
#undef FAMILY
    };
    return list;
}

const ModelFamily& familyOf(const Recipe& recipe) {
    const auto found = std::ranges::find(families(), recipe.model.kind, &ModelFamily::id);
    return found == families().end() ? families().front() : *found;
}

} // namespace cutpoint
