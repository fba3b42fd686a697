#include "core/model/model.h"

#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {

const Milestone& Progress::milestoneAt(int step) const {
    return *std::prev(std::ranges::upper_bound(milestones, step, {}, &Milestone::step));
}

ModelPtr Model::atStep(int) const {
    return shared_from_this();
}

std::vector<ScoreMatrix> Model::stagedScores(const DesignMatrix& x, std::span<const int> steps, RowSpan,
                                             const Job& job) const {
    std::vector<ScoreMatrix> staged(steps.size());
    parallelFor(steps.size(), [&](std::size_t index) {
        job.checkpoint();
        staged[index] = atStep(steps[index])->score(x, job);
    });
    return staged;
}

ScoreMatrix Model::scoreRows(const Encoder& encoder, const Table& table, RowSpan rows, const Job& job) const {
    return score(encoder.encode(table, rows, job), job);
}

} // namespace cutpoint
