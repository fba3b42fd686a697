#pragma once

#include <QTimer>

namespace cutpoint {

class Document;

/// Play, pause and step. They hold back training while it runs, and walk through its history once it has ended.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Document& document);

    bool isPlaying() const;
    void togglePlaying();
    /// From the end of a finished run, a step forward starts again at epoch 0.
    void stepForward();
    void stepBack();
    /// Epochs a second; 0 is full speed.
    void setPace(double pace);

Q_SIGNALS:
    void changed();

private:
    bool isTraining() const;
    bool atEnd() const;
    void advance();

    Document& document_;
    QTimer replay_;
};

} // namespace cutpoint
