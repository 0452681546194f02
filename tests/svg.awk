# Reads the first panel of kplot's SVG back into the units of its data, by way of its tick labels.
# Prints x and y of each circle or, given the pattern `path`, of each corner of the paths that match.
# With raw_x, x is left in pixels. It serves for axes that are linear.

function attribute(name) {
    match($0, " " name "=\"[^\"]*\"")
    return substr($0, RSTART + length(name) + 3, RLENGTH - length(name) - 4)
}

function value(axis, pixel,    slope) {
    if (axis == "x" && raw_x)
        return pixel
    slope = (last[axis] - first[axis]) / (last_at[axis] - first_at[axis])
    return first[axis] + (pixel - first_at[axis]) * slope
}

/^<g transform/ { panels++ }
panels != 1 { next }

/font-size="11" text-anchor/ {
    axis = /anchor="end"/ ? "y" : "x"
    label = $0
    gsub(/<[^>]*>/, "", label)
    last[axis] = label
    last_at[axis] = attribute(axis) - (axis == "y" ? 3.85 : 0)
    if (!(axis in first)) {
        first[axis] = last[axis]
        first_at[axis] = last_at[axis]
    }
}

/^<circle/ && !("y" in first) && !path { shapes[++count] = "dot " attribute("cx") " " attribute("cy") }
/^<path/ && !("y" in first) && path && $0 ~ path { shapes[++count] = "path " attribute("d") }

END {
    for (s = 1; s <= count; s++) {
        n = split(shapes[s], words, /[ ,MZ]+/)
        for (i = 2; i < n; i += 2)
            print value("x", words[i]), value("y", words[i + 1])
    }
}
