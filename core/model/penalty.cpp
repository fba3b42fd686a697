#include "core/model/penalty.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"

namespace cutpoint {

const Option<double>& l1Option() {
    static const Option<double> option{
        {.key = keys::modelL1,
         .label = Text::tr("L1"),
         .help = Text::tr("Penalises the sum of the weights' sizes, which sets weak ones to exactly zero."),
         .type = Field::Type::LogNumber,
         .maximum = 1e9,
         .usualMinimum = 1e-5,
         .usualMaximum = 1}};
    return option;
}

const Option<double>& l2Option() {
    static const Option<double> option{
        {.key = keys::modelL2,
         .label = Text::tr("L2"),
         .help = Text::tr("Penalises half the sum of the squared weights, which shrinks them all."),
         .type = Field::Type::LogNumber,
         .maximum = 1e9,
         .usualMinimum = 1e-5,
         .usualMaximum = 10}};
    return option;
}

const Option<double>& cOption() {
    static const Option<double> option{
        {.key = "model.c",
         .label = Text::tr("C"),
         .help = Text::tr("What a row inside the margin costs. A low C gives a wide margin, and a high C follows the "
                          "rows closely. It is 1 / (training rows × L2)."),
         .type = Field::Type::LogNumber,
         .minimum = 1e-9,
         .maximum = 1e9,
         .usualMinimum = 1e-3,
         .usualMaximum = 1000}};
    return option;
}

QString Penalty::formula() const {
    QStringList parts;
    if (l1 > 0)
        parts << formatNumber(l1, 6) + "·‖w‖₁";
    if (l2 > 0)
        parts << "½·" + formatNumber(l2, 6) + "·‖w‖²";
    return parts.join(" + ");
}

} // namespace cutpoint
