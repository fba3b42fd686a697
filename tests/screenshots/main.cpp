// Makes the README's animation and the manual's pictures from the real window, in the folder given.

#include "core/base/files.h"
#include "core/base/home.h"
#include "core/experiment/keys.h"
#include "tests/support/window_driver.h"
#include "ui/export/gif_writer.h"

#include <QDir>
#include <QPainter>
#include <QTemporaryDir>

#include <cmath>
#include <numbers>

namespace cutpoint::test {
namespace {

using namespace std::chrono_literals;

/// A picture of a window lacks the mouse, so it is drawn in.
QImage pictureOf(WindowDriver& user, std::optional<QPoint> mouse = {}) {
    if (!user.settle())
        qFatal("the window did not come to rest");
    QImage picture = user.window.grab().toImage();
    if (mouse) {
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(*mouse);
        painter.setPen(QPen(Qt::white, 1.5));
        painter.setBrush(Qt::black);
        painter.drawPolygon(QPolygon({{0, 0}, {0, 22}, {5, 17}, {9, 26}, {13, 24}, {9, 16}, {16, 16}}));
    }
    return picture;
}

void save(const QImage& picture, const QString& path) {
    if (!picture.save(path))
        qFatal("cannot write %s", qPrintable(path));
}

void shootManual(const QDir& folder) {
    WindowDriver user;
    user.settle();
    user.document.set(keys::thresholdValue, 0.35);
    save(pictureOf(user), folder.filePath("window.png"));

    user.window.resize(1024, 700);
    user.trigger("lesson.01-students");
    for (int press = 0; press < 5; ++press)
        user.trigger("nextStep");
    save(pictureOf(user), folder.filePath("lesson.png"));

    user.window.resize(1366, 768);
    user.trigger("editLesson");
    save(pictureOf(user), folder.filePath("lesson-editor.png"));
}

void filmTraining(WindowDriver& user, GifWriter& gif) {
    constexpr int frames = 16;
    const auto last = static_cast<double>(user.document.wholeRun()->history.size() - 1);
    for (int frame = 1; frame <= frames; ++frame) {
        // Most happens in the first epochs.
        const double share = std::pow(1.0 * frame / frames, 2);
        user.document.apply(Rewind{static_cast<std::size_t>(std::ceil(share * last))});
        gif.add(pictureOf(user), frame < frames ? 180ms : 900ms);
    }
}

/// Up, down and back to the middle.
void filmDragging(WindowDriver& user, GifWriter& gif) {
    constexpr int frames = 40;
    QTest::mousePress(&user.slider(), Qt::LeftButton, {}, user.onSlider(0.5));
    for (int frame = 0; frame <= frames; ++frame) {
        const QPoint at = user.onSlider(0.5 + 0.43 * std::sin(2 * std::numbers::pi * frame / frames));
        WindowDriver::dragTo(user.slider(), at);
        const QPoint handle(at.x() + 2, user.slider().height() / 2 + 3);
        gif.add(pictureOf(user, user.slider().mapTo(&user.window, handle)), frame % frames == 0 ? 900ms : 120ms);
    }
}

void filmReadme(const QDir& folder) {
    WindowDriver user({}, {980, 698});
    Experiment moons = exampleExperiment(Example::Moons);
    for (const auto& [key, value] : std::initializer_list<std::pair<QString, QJsonValue>>{
             {keys::dataRows, 1500}, {keys::dataNoise, 0.4}, {keys::modelKind, "network"}})
        moons = edited(moons, key, value);
    user.document.open(moons);
    user.window.dashboard().setStates({{"boundary"}, {"confusion"}, {"roc"}, {"pr"}});
    const QSize size = pictureOf(user).size();
    writeFile(folder.filePath("cutpoint.gif"), [&](QIODevice& file) {
        GifWriter gif(file, size);
        filmTraining(user, gif);
        filmDragging(user, gif);
    });
}

} // namespace
} // namespace cutpoint::test

int main(int argc, char** argv) {
    const QTemporaryDir preferences;
    cutpoint::moveHome(preferences.path());
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1));
    try {
        cutpoint::test::filmReadme(folder);
        cutpoint::test::shootManual(folder);
    } catch (const cutpoint::InputError& error) {
        qCritical().noquote() << error.message();
        return 1;
    }
    return 0;
}
