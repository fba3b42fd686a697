#pragma once

#include "core/pipeline/sweep.h"
#include "core/project/lesson.h"
#include "core/project/scene_view.h"

#include <QPointF>

namespace cutpoint::test {

/// The calls of a two-class model on a grid over the training rows of its first two features.
class Regions {
public:
    explicit Regions(const Run& run);

    /// The length of the boundary, in widths of the plot.
    double length() const { return static_cast<double>(boundary_.size()) / side; }
    bool isStraight() const;
    /// Connected parts of either class.
    int count() const;
    /// Whether the positive class is called somewhere, and nowhere on the rim.
    bool isClosed() const;
    /// The share of the plot that the two call differently.
    double differenceFrom(const Regions& other) const;

private:
    static constexpr int side = 100;

    std::vector<bool> calls_;
    QList<QPointF> boundary_;
};

/// What the class sees at one moment of a lesson. Asking for something that it does not have throws an InputError.
class Picture {
public:
    Picture(Project scene, std::vector<StepControl> controls);

    /// A live number, such as "train.accuracy".
    double operator[](const QString& name) const;
    const Run& run() const { return *trained_.view.run; }
    bool meets(const std::vector<Goal>& goals) const;

    Picture with(const QString& key, const QJsonValue& value) const;
    /// The same, for a value that the step's controls offer.
    Picture movedTo(const QString& key, const QJsonValue& value) const;
    Picture rewoundTo(std::size_t entry) const;
    Picture pin(std::size_t index) const;

    /// Of one of its panels.
    FigurePtr figure(const QString& id) const;
    const ScoredRows& shownRows() const { return *run().rows(scene_.subset); }

    Regions regions() const { return Regions(run()); }
    /// Of a scaled term.
    double weight(const QString& term) const;
    /// From epoch 0.
    std::vector<double> losses(Subset subset) const;
    /// The epochs in which the training loss went up.
    int rises() const;
    Sweep sweep(const QString& id) const;

private:
    Project scene_;
    std::vector<StepControl> controls_;
    TrainedScene trained_;
};

} // namespace cutpoint::test
