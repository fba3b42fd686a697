#pragma once

#include <QScrollArea>

namespace cutpoint {

/// A button for each encoding that can read a file, showing the file's own words as that encoding spells them.
class EncodingChooser : public QScrollArea {
    Q_OBJECT

public:
    EncodingChooser();

    /// `lines` are some of the file's bytes. Returns whether any encoding can read them.
    bool offer(const QByteArray& lines);

Q_SIGNALS:
    void chosen(const QString& encoding);
};

} // namespace cutpoint
