#include "core/model/tree_options.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

namespace cutpoint {

const Option<int>& treesOption() {
    static const Option<int> option{{.key = keys::modelTrees,
                                     .label = Text::tr("Trees"),
                                     .help = Text::tr("More trees give steadier scores and take longer."),
                                     .type = Field::Type::Integer,
                                     .minimum = 1,
                                     .maximum = 10000}};
    return option;
}

const Option<int>& maxDepthOption() {
    static const Option<int> option{
        {.key = keys::modelMaxDepth,
         .label = Text::tr("Depth"),
         .help = Text::tr("The most questions that a tree may ask of a row; unlimited if left out."),
         .type = Field::Type::Integer,
         .minimum = 1,
         .maximum = 1000}};
    return option;
}

const Option<int>& minLeafOption() {
    static const Option<int> option{{.key = keys::modelMinLeaf,
                                     .label = Text::tr("Smallest leaf"),
                                     .help = Text::tr("The fewest training rows that a leaf may hold."),
                                     .type = Field::Type::Integer,
                                     .minimum = 1,
                                     .maximum = 1e7}};
    return option;
}

} // namespace cutpoint
