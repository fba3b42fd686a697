#include "tests/core/course/picture.h"

#include "core/project/live_text.h"
#include "core/settings/fields.h"

#include <algorithm>
#include <cmath>

namespace cutpoint::test {
namespace {

/// One for all pictures, so that a table is read once.
Pipeline& sharedPipeline() {
    static Pipeline pipeline;
    return pipeline;
}

void require(bool condition, const QString& what) {
    if (!condition)
        throw InputError("The step has no " + what);
}

} // namespace

Regions::Regions(const Run& run) {
    constexpr std::size_t cells = std::size_t{side} * side;
    const Encoder& encoder = run.fit->encoder;
    std::vector<Column> columns;
    for (const std::size_t stride : {1, side}) {
        const Input& input = encoder.inputs.at(columns.size());
        Buffer<double> values(cells);
        for (std::size_t cell = 0; cell < cells; ++cell)
            values[cell] = std::lerp(input.low, input.high, static_cast<double>(cell / stride % side) / (side - 1));
        columns.push_back(Column::ofNumbers(input.column, std::move(values)));
    }
    const Table grid(std::move(columns), cells);
    const double cut = rawCut(run.scale(), run.fit->defaultThreshold());
    for (const double score : run.fit->model->scoreRows(encoder, grid, grid.allRows(), Job()).binary())
        calls_.push_back(score >= cut);
    for (int y = 1; y < side; ++y)
        for (int x = 1; x < side; ++x)
            if (const int cell = y * side + x; calls_[cell] != calls_[cell - 1] || calls_[cell] != calls_[cell - side])
                boundary_.append(QPointF(x, y));
}

bool Regions::isStraight() const {
    if (boundary_.size() < 2)
        return false;
    const auto farthestFrom = [&](QPointF from) {
        return std::ranges::max(boundary_, {}, [&](QPointF point) { return QLineF(from, point).length(); });
    };
    const QPointF end = farthestFrom(boundary_.front());
    const QLineF normal = QLineF(end, farthestFrom(end)).normalVector().unitVector();
    return std::ranges::all_of(boundary_, [&](QPointF point) {
        return std::abs(QPointF::dotProduct(point - end, normal.p2() - normal.p1())) < 2;
    });
}

int Regions::count() const {
    std::vector<bool> seen(calls_.size());
    int regions = 0;
    for (int first = 0; first < side * side; ++first) {
        regions += !seen[first];
        for (std::vector<QPoint> open{{first % side, first / side}}; !open.empty();) {
            const QPoint at = open.back();
            open.pop_back();
            const int cell = at.y() * side + at.x();
            if (!QRect(0, 0, side, side).contains(at) || seen[cell] || calls_[cell] != calls_[first])
                continue;
            seen[cell] = true;
            open.insert(open.end(), {at + QPoint(1, 0), at - QPoint(1, 0), at + QPoint(0, 1), at - QPoint(0, 1)});
        }
    }
    return regions;
}

bool Regions::isClosed() const {
    for (int along = 0; along < side; ++along)
        for (const int cell : {along, along * side, along * side + side - 1, (side - 1) * side + along})
            if (calls_[cell])
                return false;
    return !boundary_.isEmpty();
}

double Regions::differenceFrom(const Regions& other) const {
    double differing = 0;
    for (std::size_t cell = 0; cell < calls_.size(); ++cell)
        differing += calls_[cell] != other.calls_[cell];
    return differing / (side * side);
}

Picture::Picture(Project scene, std::vector<StepControl> controls)
    : scene_(std::move(scene)), controls_(std::move(controls)), trained_(trainScene(scene_, sharedPipeline(), Job())) {}

double Picture::operator[](const QString& name) const {
    const std::optional<double> value = liveValue(name, trained_.view, trained_.cursor.threshold);
    require(value.has_value(), name);
    return value.value_or(0);
}

bool Picture::meets(const std::vector<Goal>& goals) const {
    return std::ranges::all_of(goals,
                               [&](const Goal& goal) { return isMet(goal, trained_.view, trained_.cursor.threshold); });
}

Picture Picture::with(const QString& key, const QJsonValue& value) const {
    Project scene = scene_;
    scene.experiment = edited(scene.experiment, key, value);
    return {scene, controls_};
}

Picture Picture::movedTo(const QString& key, const QJsonValue& value) const {
    const auto control = std::ranges::find(controls_, key, &StepControl::key);
    require(control != controls_.end() && (control->values.isEmpty() || control->values.contains(value)),
            "such stop of " + key);
    return with(key, value);
}

Picture Picture::rewoundTo(std::size_t entry) const {
    Picture earlier = *this;
    earlier.trained_.view.run = rewound(trained_.view.run, entry, Job());
    return earlier;
}

Picture Picture::pin(std::size_t index) const {
    Picture pinned = *this;
    pinned.trained_.view.run = trained_.view.pins.at(index).run;
    return pinned;
}

FigurePtr Picture::figure(const QString& id) const {
    const auto panel = std::ranges::find(scene_.panels, id, &PanelState::figure);
    require(panel != scene_.panels.end(), "panel " + id);
    return buildFigure(*panel, trained_.view, Job());
}

double Picture::weight(const QString& term) const {
    return run().fit->model->linear()->weights.at(run().fit->encoder.termNames().indexOf(term));
}

std::vector<double> Picture::losses(Subset subset) const {
    std::vector<double> losses;
    for (const auto& epoch : run().history)
        losses.push_back((subset == Subset::Train ? epoch->train : epoch->test.value()).loss.value());
    return losses;
}

int Picture::rises() const {
    const std::vector<double> loss = losses(Subset::Train);
    int rises = 0;
    for (std::size_t epoch = 1; epoch < loss.size(); ++epoch)
        rises += loss[epoch] > loss[epoch - 1] + 0.005;
    return rises;
}

Sweep Picture::sweep(const QString& id) const {
    const std::vector<SweepKind> kinds = possibleSweeps(*run().fit);
    return cutpoint::sweep(*std::ranges::find(kinds, id, &SweepKind::id), run(), Job());
}

} // namespace cutpoint::test
