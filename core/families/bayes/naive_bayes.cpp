#include "core/families/bayes/naive_bayes.h"

#include "core/model/json.h"
#include "core/model/log_odds.h"
#include "core/model/priors.h"
#include "core/numeric/parallel.h"
#include "core/numeric/row_kernels.h"
#include "core/numeric/row_pass.h"

#include <numbers>

namespace cutpoint {

constexpr auto membersOf(const ClassProfile&) {
    return std::make_tuple(std::pair("prior", &ClassProfile::prior), std::pair("means", &ClassProfile::means),
                           std::pair("variances", &ClassProfile::variances));
}

namespace {

/// The means and variances of the scaled terms over some rows. Two passes, as sums of squares would cancel.
ClassProfile profileOf(const DesignMatrix& x, RowSpan rows, const Job& job) {
    const auto count = static_cast<double>(std::max<std::size_t>(rows.size(), 1));
    std::vector<double> means(x.columns);
    for (const Row row : rows)
        forEachCell(x, row, [&](std::size_t term, double cell) { means[term] += cell / count; });
    job.checkpoint();
    std::vector<double> squares(x.columns);
    std::vector<double> absent(x.columns, static_cast<double>(rows.size())); // the zeros that sparse rows leave out
    for (const Row row : rows)
        forEachCell(x, row, [&](std::size_t term, double cell) {
            squares[term] += (cell - means[term]) * (cell - means[term]);
            --absent[term];
        });
    ClassProfile profile{.prior = 1.0 * rows.size() / x.rows};
    for (std::size_t term = 0; term < x.columns; ++term) {
        const double scale = x.scales[term];
        profile.means.push_back((means[term] - x.offsets[term]) * scale);
        profile.variances.push_back((squares[term] + absent[term] * means[term] * means[term]) / count * scale * scale);
    }
    return profile;
}

/// The largest variance of a number over all classes together, by the law of total variance.
double largestVariance(const std::vector<ClassProfile>& classes, const Encoder& encoder) {
    double largest = 0;
    for (std::size_t term = 0; term < encoder.terms.size(); ++term) {
        double mean = 0;
        double variance = 0;
        for (const ClassProfile& each : classes)
            mean += each.prior * each.means[term];
        for (const ClassProfile& each : classes)
            variance += each.prior * (each.variances[term] + std::pow(each.means[term] - mean, 2));
        if (!encoder.marksLevel(encoder.terms[term]))
            largest = std::max(largest, variance);
    }
    return largest;
}

/// log P(class) + Σ log P(term | class), which is a quadratic in each stored cell.
Scores logJoint(const ClassProfile& profile, const DesignMatrix& x, const Job& job) {
    Vector linear = paddedZeros(x.columns);
    Vector square = paddedZeros(x.columns);
    double constant = std::log(std::max(profile.prior, std::numeric_limits<double>::min()));
    for (std::size_t term = 0; term < x.columns; ++term) {
        const double variance = profile.variances[term];
        if (variance == 0) { // only a level has none
            linear[term] = std::log(profile.means[term]);
            continue;
        }
        const double centre = x.offsets[term] + profile.means[term] / x.scales[term];
        square[term] = -x.scales[term] * x.scales[term] / (2 * variance);
        linear[term] = -2 * centre * square[term];
        constant += centre * centre * square[term] - std::log(2 * std::numbers::pi * variance) / 2;
    }
    Scores scores(x.rows);
    RowPass(x, [&] { job.checkpoint(); }).run([&](std::size_t, RowSpan chunk) {
        quadraticRows(x, chunk, linear.data(), square.data(), constant, &scores[chunk[0]]);
    });
    return scores;
}

} // namespace

ModelPtr NaiveBayes::train(const TrainingSet& set, const Job& job) {
    const ClassIds& ids = set.rows.classes;
    std::vector<Rows> members(ids.classCount());
    for (Row row = 0; row < ids.size(); ++row)
        members[ids[row]].push_back(row);
    std::vector<ClassProfile> classes(members.size());
    parallelFor(classes.size(), [&](std::size_t id) { classes[id] = profileOf(set.x, members[id], job); });

    // As in scikit-learn, every variance grows a little, and every level's count by one, so that none is 0.
    const double smoothing = std::max(1e-9 * largestVariance(classes, set.encoder), std::numeric_limits<double>::min());
    const std::vector<double> priors = classPriors(set);
    for (std::size_t id = 0; id < classes.size(); ++id) {
        classes[id].prior = priors[id];
        const auto rows = static_cast<double>(members[id].size());
        for (std::size_t term = 0; term < set.x.columns; ++term) {
            const Term& own = set.encoder.terms[term];
            const auto levels = static_cast<double>(
                set.encoder.marksLevel(own) ? set.encoder.inputs[own.inputs.front()].levels.size() : 0);
            if (levels > 0)
                classes[id].means[term] = (classes[id].means[term] * rows + 1) / (rows + levels);
            classes[id].variances[term] = levels > 0 ? 0 : classes[id].variances[term] + smoothing;
        }
    }
    return std::make_shared<NaiveBayes>(std::move(classes));
}

ModelPtr NaiveBayes::load(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("bayes"))
        return nullptr;
    auto classes = restored<std::vector<ClassProfile>>(json["bayes"], "bayes");
    requireIntact(classes.size() >= 2 && classes.size() <= ClassIds::maxClasses, "bayes");
    const std::size_t terms = encoder.terms.size();
    for (const ClassProfile& each : classes) {
        requireIntact(each.prior >= 0 && each.means.size() == terms && each.variances.size() == terms, "bayes");
        for (std::size_t term = 0; term < terms; ++term) // a level has no variance, and its mean is a probability
            requireIntact(each.variances[term] > 0 || (each.variances[term] == 0 && each.means[term] > 0), "bayes");
    }
    return std::make_shared<NaiveBayes>(std::move(classes));
}

ScoreMatrix NaiveBayes::score(const DesignMatrix& x, const Job& job) const {
    std::vector<Scores> joint;
    joint.reserve(classes_.size());
    for (const ClassProfile& each : classes_)
        joint.push_back(logJoint(each, x, job));
    return logOddsAgainstRest(std::move(joint));
}

QJsonObject NaiveBayes::save() const {
    return {{"bayes", stored(classes_)}};
}

} // namespace cutpoint
