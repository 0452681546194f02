#include "gaze/reading.h"

size_t count_events(const Reading *reading, ClassSet set)
{
    size_t count = 0;
    for (size_t i = 0; i < reading->count; i++)
        count += (reading->classes[i] & set) != 0;
    return count;
}

Moments event_moments(const Reading *reading, ClassSet set, EventMeasure measure)
{
    size_t count = 0;
    for (size_t i = 0; i < reading->count; i++)
        if (reading->classes[i] & set)
            reading->scratch[count++] = reading->measures[measure][i];
    return moments(reading->scratch, count);
}

double event_percentage(const Reading *reading, EventClass class, ClassSet saccades)
{
    return 100 * (double)count_events(reading, CLASS(class)) /
           (double)count_events(reading, saccades);
}

double saccade_frequency(const Reading *reading, ClassSet saccades)
{
    Moments durations = event_moments(reading, saccades | CLASS(FIXATION), DURATION);
    return (double)count_events(reading, saccades) / (durations.mean * (double)durations.count);
}
