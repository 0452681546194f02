# Fills in a report's template, which is the body of an HTML page and begins with its <h1>.
#
# A line "@name" stands for the file of that name among `parts`. A <section> that lacks one of its
# parts is left out, and its <h2> is listed at the end.

function contents(path, line, text) {
    while ((getline line < path) > 0)
        text = text line "\n"
    close(path)
    return text
}

function without_tags(line) {
    gsub(/<[^>]*>/, "", line)
    return line
}

BEGIN {
    for (i = split(parts, paths); i > 0; i--) {
        name = paths[i]
        sub(/.*\//, "", name)
        part["@" name] = paths[i]
    }
}

NR == 1 {
    print "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">"
    print "<meta name=\"viewport\" content=\"width=device-width\">"
    print "<title>" without_tags($0) "</title>\n<style>\n" contents(style) "</style>"
    if (simulated)
        print "<p class=\"simulated\">The data are simulated. Nothing here is a clinical finding.</p>"
}

/^<section/ { inside = 1; whole = 1; held = "" }
/^<h2/ { heading = without_tags($0) }

{
    text = $0 "\n"
    if (/^@/ && !($0 in part))
        whole = 0
    if (/^@/)
        text = $0 in part ? contents(part[$0]) : ""
    if (inside)
        held = held text
    else
        printf "%s", text
}

/^<\/section/ {
    inside = 0
    if (whole)
        printf "%s", held
    else
        left_out = left_out "<li>" heading "</li>\n"
}

END {
    if (left_out)
        print "<h2>Left out</h2>\n<p>These data can't support:</p>\n<ul>\n" left_out "</ul>"
    print "</html>"
}
