#include "core/metrics/clustered_classes.h"

#include <algorithm>
#include <utility>

namespace cutpoint {

ClusteredClasses::ClusteredClasses(const ClassConfusion& counts, std::span<const Cell> cells,
                                   std::span<const std::size_t> sizes)
    : byClass_(counts.classCount()) {
    // A cluster meets few of many classes. To all the others its rows are true negatives, which are added at the end.
    struct Sizes {
        double rows = 0;
        double squares = 0;

        void add(double size) { *this = {rows + size, squares + size * size}; }
    };
    Sizes all;
    std::vector<Sizes> met(byClass_.size());
    std::vector<Confusion> own(byClass_.size());
    std::vector<int> ids;
    const auto countsOf = [&](int id) -> Confusion& {
        if (own[id].total() == 0)
            ids.push_back(id);
        return own[id];
    };
    double together = 0;
    double apart = 0;
    for (const std::size_t size : sizes) {
        Confusion calls;
        for (const auto [truth, called] : cells.first(size)) {
            if (called == truth) {
                ++calls.tp;
                ++countsOf(truth).tp;
            } else if (called < counts.classCount()) {
                ++calls.fp;
                ++countsOf(truth).fn;
                ++countsOf(called).fp;
            }
        }
        cells = cells.subspan(size);
        right_.add(calls);
        all.add(static_cast<double>(calls.total()));
        double influence = 0;
        for (const int id : ids) {
            Confusion ofClass = std::exchange(own[id], {});
            ofClass.tn = calls.total() - ofClass.total();
            byClass_[id].add(ofClass);
            met[id].add(static_cast<double>(calls.total()));
            const auto rows = static_cast<double>(std::max<std::size_t>(1, counts.actual(id)));
            const double onRecall = (ofClass.tp - ofClass.positives() * (counts.count(id, id) / rows)) / rows;
            influence += onRecall;
            apart += onRecall * onRecall;
        }
        together += influence * influence;
        ids.clear();
    }
    for (std::size_t id = 0; id < byClass_.size(); ++id)
        byClass_[id].addTrueNegatives(all.rows - met[id].rows, all.squares - met[id].squares);
    inflationOfMeans_ = std::max(1.0, ratio(together, apart).value_or(1));
}

} // namespace cutpoint
