#include "core/project/live_text.h"

#include "core/base/text.h"
#include "core/base/wording.h"
#include "core/figures/pins.h"
#include "core/settings/fields.h"

#include <QRegularExpression>

namespace cutpoint {
namespace {

struct Reading {
    const Run& run;
    const ScoredRows& rows;
    Confusion counts;
    Threshold threshold;
};

using Number = std::optional<double>;

struct LiveQuantity {
    LiveNumber about;
    std::function<Number(const Reading&)> value; ///< null for words
    int decimals = 0;
    std::function<QString(const Reading&)> words; ///< may be null
    bool isSetting = false;

    QString text(const Reading& reading) const {
        if (words)
            return words(reading);
        const Number number = value(reading);
        if (about.kind == LiveNumber::Kind::Count && number)
            return formatCount(static_cast<std::size_t>(*number));
        return about.kind == LiveNumber::Kind::Share ? formatPercent(number) : formatFixed(number, decimals);
    }
};

Number zeroWeights(const Reading& r) {
    const LinearModel* linear = r.run.fit->model->linear();
    const std::span<const LinearModel> models = linear ? std::span(linear, 1) : r.run.fit->model->linearByClass();
    std::size_t zeros = 0;
    for (const LinearModel& model : models)
        zeros += std::ranges::count(model.weights, 0.0);
    return models.empty() ? Number() : zeros;
}

Number errorRate(const Reading& r) {
    const Number right = r.rows.metricAt(Metric::Accuracy, r.threshold);
    return right ? 1 - *right : Number();
}

Number mistakeCount(const Reading& r) {
    return std::round(errorRate(r).value_or(0) * static_cast<double>(r.counts.total()));
}

Number numberIn(const QJsonValue& json) {
    return json.isDouble() ? json.toDouble() : Number();
}

/// A count that the model's family reports.
auto reportedCount(const QString& key) {
    return [key](const Reading& r) {
        const Fit& fit = *r.run.fit;
        return fit.family->report ? numberIn(fit.family->report(fit, *r.run.data).value(key)) : Number();
    };
}

std::vector<LiveQuantity> metricQuantities() {
    using enum LiveNumber::Kind;
    std::vector<LiveQuantity> quantities;
    for (const MetricInfo& metric : metricInfos())
        quantities.push_back({{metric.key, metric.label, metric.isShare ? Share : Other},
                              [&metric](const Reading& r) { return r.rows.metricAt(metric.metric, r.threshold); },
                              2});
    for (const ClassMetric& metric : classMetrics())
        if (std::ranges::count(metricInfos(), metric.key, &MetricInfo::key) == 0)
            quantities.push_back({{metric.key, metric.label, metric.isShare ? Share : Other},
                                  [&metric](const Reading& r) {
                                      return r.rows.many ? metric.value(r.rows.matrixAt(r.threshold)) : std::nullopt;
                                  },
                                  2});
    return quantities;
}

std::vector<LiveQuantity> runQuantities() {
    using enum LiveNumber::Kind;
    return {{{"errors", Text::tr("Error rate"), Share}, errorRate},
            {{"mistakes", Text::tr("Mistakes"), Count}, mistakeCount},
            {{"tp", Text::tr("True positives"), Count}, [](const Reading& r) { return r.counts.tp; }},
            {{"fp", Text::tr("False positives"), Count}, [](const Reading& r) { return r.counts.fp; }},
            {{"fn", Text::tr("False negatives"), Count}, [](const Reading& r) { return r.counts.fn; }},
            {{"tn", Text::tr("True negatives"), Count}, [](const Reading& r) { return r.counts.tn; }},
            {{"rows", Text::tr("Rows"), Count}, [](const Reading& r) { return r.counts.total(); }},
            {{"undecided", Text::tr("Undecided rows"), Count},
             [](const Reading& r) { return r.rows.rows.size() - r.counts.total(); }},
            {{"roc_auc", Text::tr("ROC AUC")}, [](const Reading& r) { return r.rows.rocAuc(); }, 3},
            {{"average_precision", Text::tr("Average precision")},
             [](const Reading& r) { return r.rows.ranking.averagePrecision; },
             3},
            {{"log_loss", Text::tr("Log loss")},
             [](const Reading& r) { return r.rows.many ? r.rows.many->logLoss : r.rows.ranking.logLoss; },
             3},
            {.about = {"threshold", Text::tr("Threshold")},
             .value = [](const Reading& r) { return r.threshold.shown; },
             .words = [](const Reading& r) { return formatNumber(r.threshold, 3); }},
            {.about = {"positive"}, .words = [](const Reading& r) { return isolated(r.run.label().positive); }},
            {{"epochs", Text::tr("Epochs"), Count},
             [](const Reading& r) { return r.run.history.empty() ? Number() : r.run.fit->progress().steps; }},
            {{"objective", Text::tr("Objective")}, [](const Reading& r) { return r.run.fit->progress().objective; }, 4},
            {{"zero_weights", Text::tr("Zero weights"), Count}, zeroWeights},
            {{"leaves", Text::tr("Leaves"), Count}, reportedCount("leaves")},
            {{"support_vectors", Text::tr("Support vectors"), Count}, reportedCount("support_vectors")}};
}

/// With the value that training used, where it was left to be worked out.
LiveQuantity settingQuantity(const Field& setting) {
    using enum Field::Type;
    const auto used = [](const Reading& r) { return Experiment{r.run.fit->recipe}; };
    LiveQuantity quantity{.about = {setting.key, setting.label},
                          .words = [&setting, used](const Reading& r) { return isolated(setting.describe(used(r))); },
                          .isSetting = true};
    if (setting.type == Integer || setting.type == Field::Type::Number || setting.type == LogNumber)
        quantity.value = [&setting, used](const Reading& r) { return numberIn(setting.value(used(r))); };
    return quantity;
}

std::vector<LiveQuantity> listLiveQuantities() {
    std::vector<LiveQuantity> quantities = metricQuantities();
    std::ranges::move(runQuantities(), std::back_inserter(quantities));
    for (const Field& setting : fields())
        if (!setting.key.startsWith("threshold.")) // a run does not hold the decision
            quantities.push_back(settingQuantity(setting));
    return quantities;
}

const std::vector<LiveQuantity>& liveQuantities() {
    return inCurrentWording<listLiveQuantities>();
}

/// A name, taken apart.
struct LiveName {
    explicit LiveName(const QString& name) {
        static const QRegularExpression parts(R"(^(?:pin([1-9])\.)?(train\.)?(.*))");
        const QRegularExpressionMatch match = parts.match(name);
        pin = match.captured(1).toUInt();
        subset = match.hasCaptured(2) ? Subset::Train : Subset::Test;
        bare = match.captured(3);
    }

    const LiveQuantity* find() const {
        const std::vector<LiveQuantity>& quantities = liveQuantities();
        const auto found =
            std::ranges::find(quantities, bare, [](const LiveQuantity& each) { return each.about.name; });
        return found == quantities.end() ? nullptr : &*found;
    }

    const LiveQuantity& quantity() const {
        if (const LiveQuantity* found = find())
            return *found;
        QStringList known;
        for (const LiveQuantity& each : liveQuantities())
            known << each.about.name;
        throw InputError(Text::tr("There is no live number %1.").arg(quoted(bare)) + suggestion(bare, known));
    }

    std::optional<Reading> read(const View& view, Threshold threshold) const {
        const RunPtr run = pin == 0 ? view.run : pin <= view.pins.size() ? view.pins[pin - 1].run : nullptr;
        if (!run || !view.run)
            return std::nullopt;
        if (pin > 0)
            threshold = thresholdOf(view.pins[pin - 1], *view.run)({threshold});
        const ScoredRows& rows = *run->rows(subset);
        return Reading{*run, rows, rows.countsAt(threshold), threshold};
    }

    std::size_t pin = 0; ///< from 1; 0 for the current run
    Subset subset = Subset::Test;
    QString bare;
};

/// `text` with each match replaced. A match captures a name in braces, or else is a doubled brace.
QString withPlaceholders(const QString& text, const std::function<QString(const QRegularExpressionMatch&)>& replace) {
    static const QRegularExpression placeholder(R"(\{\{|\{([\w.]+)\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done) + replace(match);
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

} // namespace

std::vector<LiveNumber> liveNumbers() {
    std::vector<LiveNumber> numbers;
    for (const LiveQuantity& quantity : liveQuantities())
        if (quantity.value && !quantity.isSetting)
            numbers.push_back(quantity.about);
    return numbers;
}

LiveNumber liveNumber(const QString& name) {
    const LiveName parts(name);
    if (!parts.quantity().value)
        throw InputError(Text::tr("%1 stands for words, not for a number.").arg(quoted(name)));
    LiveNumber number = parts.quantity().about;
    number.name = name;
    if (parts.subset == Subset::Train)
        number.label = Text::tr("%1 (training)").arg(number.label);
    if (parts.pin > 0)
        number.label = Text::tr("%1 of pin %2").arg(number.label, QString::number(parts.pin));
    return number;
}

std::optional<double> liveValue(const QString& name, const View& view, const Threshold& threshold) {
    const LiveName parts(name);
    const LiveQuantity& quantity = parts.quantity();
    const std::optional<Reading> reading = parts.read(view, threshold);
    return reading && quantity.value ? quantity.value(*reading) : std::nullopt;
}

QString liveText(const QString& text, const View& view, const Threshold& threshold) {
    return withPlaceholders(text, [&](const QRegularExpressionMatch& match) -> QString {
        if (!match.hasCaptured(1))
            return "{";
        const LiveName name(match.captured(1));
        const LiveQuantity& quantity = name.quantity();
        const std::optional<Reading> reading = name.read(view, threshold);
        return reading ? quantity.text(*reading) : "…";
    });
}

void checkLiveText(const QString& text) {
    liveText(text, {}, 0);
}

bool hasLiveNumbers(const QString& text) {
    return text != withPlaceholders(text, [](const QRegularExpressionMatch& match) {
               return match.hasCaptured(1) ? QString() : match.captured();
           });
}

QString withUnknownNamesEscaped(const QString& text) {
    return withPlaceholders(text, [](const QRegularExpressionMatch& match) {
        const bool unknown = match.hasCaptured(1) && !LiveName(match.captured(1)).find();
        return QString(unknown ? "{" : "") + match.captured();
    });
}

} // namespace cutpoint
