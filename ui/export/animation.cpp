#include "ui/export/animation.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/threshold_track.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"
#include "ui/export/gif_writer.h"

#include <QDir>

#include <cmath>

namespace cutpoint {
namespace {

class Frames {
public:
    Frames(const Plate& plate, const Animation& animation, const Job& job)
        : still_(plate), motion_(animation.motion), count_(animation.frames),
          whole_(plate.view.run->whole ? plate.view.run->whole : plate.view.run) {
        still_.fitsRows = false; // frames must be of one size
        if (motion_ == Motion::Threshold) {
            letThresholdDecide();
            still_.built = still_.figures(job);
            return;
        }
        if (whole_->history.empty())
            throw InputError(Text::tr("This model does not train in steps, so there is no training to animate."));
        count_ = std::min(count_, whole_->history.size());
    }

    std::size_t count() const { return count_; }

    Plate at(std::size_t index, const Job& job) const {
        const double share = count_ > 1 ? 1.0 * index / (count_ - 1) : 1;
        Plate plate = still_;
        const QString moment =
            motion_ == Motion::Training ? moveTraining(plate, share, job) : moveThreshold(plate, share);
        plate.page.title = joined({plate.page.title, moment});
        return plate;
    }

private:
    /// While each row gets its likeliest class, no threshold changes a call. The class in focus is given one.
    void letThresholdDecide() {
        RunPtr& run = still_.view.run;
        if (!run->train->many || run->rule().kind != ClassRule::Kind::Likeliest)
            return;
        still_.cursor.decision.value = still_.cursor.threshold;
        run = withRule(run, {ClassRule::Kind::Threshold, run->rule().focus});
        still_.built.clear();
    }

    // These return the words for the title.

    QString moveTraining(Plate& plate, double share, const Job& job) const {
        const auto entry = static_cast<std::size_t>(std::lround(share * (whole_->history.size() - 1)));
        plate.view.run = rewound(whole_, entry, job);
        plate.built.clear();
        return stepName(*whole_, whole_->history[entry]->epoch);
    }

    static QString moveThreshold(Plate& plate, double share) {
        const ScoredRows& rows = *plate.view.run->rows(plate.view.subset);
        const ThresholdTrack track = thresholdTrack(rows.confidences ? *rows.confidences : rows.thresholds, 1);
        plate.cursor.threshold = std::lerp(track.min, track.max, share);
        return (rows.confidences ? Text::tr("Confidence %1") : Text::tr("Threshold %1"))
            .arg(formatFixed(plate.cursor.threshold, 3));
    }

    Plate still_;
    Motion motion_;
    std::size_t count_;
    RunPtr whole_;
};

} // namespace

QStringList writeFrames(const Plate& plate, const Animation& animation, const QString& folder, const Job& job) {
    const Frames frames(plate, animation, job);
    return fillFolder(folder, frames.count(), job, [&](const QDir& place, std::size_t index, const Job& step) {
        const QString path = place.filePath(QString("frame-%1.png").arg(index + 1, 3, 10, QChar('0')));
        writePlate(frames.at(index, step), path, FileFormat::Png, step);
        return path;
    });
}

void writeGif(const Plate& plate, const Animation& animation, const QString& path, const Job& job) {
    using namespace std::chrono_literals;
    const Frames frames(plate, animation, job);
    // About five seconds in all. Browsers slow down frames that are much shorter.
    const auto pace = std::clamp<std::chrono::milliseconds>(5000ms / frames.count(), 40ms, 500ms);
    writeFile(path, [&](QIODevice& file) {
        std::optional<GifWriter> gif;
        for (std::size_t index = 0; index < frames.count(); ++index) {
            job.report(1.0 * index / frames.count());
            const Job step(&job);
            Plate frame = frames.at(index, step);
            frame.page.theme.transparent = false;
            const QImage image = frame.image(step);
            if (!gif)
                gif.emplace(file, image.size());
            gif->add(image, index + 1 < frames.count() ? pace : 2000ms);
        }
    });
}

} // namespace cutpoint
