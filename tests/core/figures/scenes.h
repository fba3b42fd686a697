#pragma once

#include "core/figures/catalogue.h"

#include <QJsonObject>

// Ways to train a view and to look into its figures.

namespace cutpoint::test {

/// The recipe of an example after some edits, by key.
Recipe recipeOf(Example example, const QJsonObject& settings = {});
/// The same for a CSV file with this text.
Recipe recipeOf(const QByteArray& csv, const QJsonObject& settings = {});

/// The last recipe is the current run, and those before it are pinned as "A", "B" and so on.
View viewOf(const std::vector<Recipe>& recipes);
View viewOf(Example example, const QJsonObject& settings = {});

/// A column of scores for four positive and four negative rows: 0.9, 0.8, 0.6 and 0.2 against 0.7, 0.4, 0.3 and 0.1.
View eightRows();

FigurePtr figureOf(const QString& id, const View& view, const Options& options = {});

/// The layers of one type: the figure's own, then those of its overlay.
template <class T>
std::vector<T> layersOf(const Figure& figure, const Cursor& cursor = {}) {
    std::vector<Layer> layers = figure.layers;
    if (figure.overlay) {
        const Overlay overlay = figure.overlay(cursor);
        if (const auto* more = std::get_if<std::vector<Layer>>(&overlay.content))
            layers.insert(layers.end(), more->begin(), more->end());
    }
    std::vector<T> found;
    for (const Layer& layer : layers)
        if (const T* each = std::get_if<T>(&layer))
            found.push_back(*each);
    return found;
}

/// An empty layer if none has the name.
template <class T>
T layerNamed(const Figure& figure, const QString& name, const Cursor& cursor = {}) {
    for (const T& layer : layersOf<T>(figure, cursor))
        if (layer.name == name)
            return layer;
    return {};
}

/// The cell of a table in the row that begins with `row`, under a header. Throws if there is none.
Sheet::Cell cellOf(const Sheet& sheet, const QString& row, const QString& header);

} // namespace cutpoint::test
