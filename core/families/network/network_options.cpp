#include "core/families/network/network_options.h"

#include "core/base/problem.h"
#include "core/base/text.h"

#include <QJsonArray>

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

void setLayers(Experiment& experiment, const QJsonValue& json) {
    const QJsonArray widths = json.isArray() ? json.toArray() : QJsonArray{json};
    const auto isWidth = [](const QJsonValue& width) { return width.toInt() >= 1 && width.toInt() <= maxLayerWidth; };
    if (!json.isNull() &&
        (std::cmp_greater(widths.size(), maxHiddenLayers) || !std::all_of(widths.begin(), widths.end(), isWidth)))
        throw InputError(Text::tr("%1 must be a list of up to %2 whole numbers from 1 to %3, such as [8, 4].")
                             .arg(layersOption().key, formatCount(maxHiddenLayers), formatCount(maxLayerWidth)));
    setOption(experiment.recipe, layersOption().key, json.isNull() ? json : widths);
}

} // namespace

const Field& layersOption() {
    static const Field option{
        .key = "model.layers",
        .label = Text::tr("Hidden layers"),
        .help = Text::tr("The number of neurons in each hidden layer. With none, the network is logistic regression."),
        .type = Field::Type::Structure,
        .minimum = 1,
        .maximum = maxLayerWidth,
        .set = setLayers};
    return option;
}

const Option<QString>& activationOption() {
    static const Option<QString> option{
        {.key = "model.activation",
         .label = Text::tr("Activation"),
         .help = Text::tr(
             "How each hidden neuron bends its weighted sum. Without a bend, any network draws a straight line."),
         .type = Field::Type::Choice,
         .choices = {{"relu", Text::tr("ReLU")},
                     {"tanh", Text::tr("Tanh")},
                     {"sigmoid", Text::tr("Sigmoid")},
                     {"linear", Text::tr("Linear")}}}};
    return option;
}

std::vector<std::size_t> hiddenLayers(const Recipe& recipe, std::size_t terms, int classes) {
    const QJsonValue given = optionValue(recipe, layersOption().key);
    // Few terms need depth to bend the boundary, and many need width to be taken in.
    if (given.isNull() && (terms > 100 || classes > 10))
        return {128};
    if (given.isNull())
        return terms > 10 ? std::vector<std::size_t>{32} : std::vector<std::size_t>(2, classes > 3 ? 16 : 10);
    std::vector<std::size_t> widths;
    for (const QJsonValue width : given.toArray())
        widths.push_back(width.toInt());
    return widths;
}

QJsonValue layersJson(std::span<const std::size_t> widths) {
    QJsonArray list;
    for (const std::size_t width : widths)
        list << static_cast<int>(width);
    return list;
}

} // namespace cutpoint
