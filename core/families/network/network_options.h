#pragma once

#include "core/families/network/activation.h"
#include "core/model/option.h"

namespace cutpoint {

constexpr std::size_t maxHiddenLayers = 8;
constexpr int maxLayerWidth = 4096;

/// The widths of the hidden layers.
const Field& layersOption();
const Option<QString>& activationOption();

/// As given, or else chosen for so many terms and classes.
std::vector<std::size_t> hiddenLayers(const Recipe& recipe, std::size_t terms, int classes);
QJsonValue layersJson(std::span<const std::size_t> widths);

} // namespace cutpoint
